// Addresses and stacks, told from the game's own folder so that they are the same wherever it is hosted.

import type { SourcePlace } from '../../contract.ts';
import { absolute, files, isMadeHere } from '../files.ts';

const MAX_STACK_FRAMES = 40;

const site = `${location.protocol}//${location.host}/`;
const ADDRESS_IN_STACK = /((?:blob:)?[a-z-]+:\/\/?[^\s()]+|about:srcdoc):(\d+):(\d+)\)?$/;

/** Takes the hosting address out of any text. */
export function withoutHost(text: string): string {
  return text.includes('://') ? text.replaceAll(files.folder, '').replaceAll(site, '') : text;
}

/** A file's address within the game. Nothing for one made in the page, whose address differs between browsers. */
export function withinGame(address: string): string {
  return !address || isMadeHere(address) ? '' : withoutHost(absolute(files.locate(address)));
}

export function fileAt(address: string): string {
  return withoutHost(address).replace(/[?#].*|^about:srcdoc/, '') || 'index.html';
}

export interface StackFrame extends SourcePlace {
  readonly name: string;
}

function parseStack(stack: string): StackFrame[] {
  return stack.split('\n').flatMap((text) => {
    const found = ADDRESS_IN_STACK.exec(text);
    if (!found || /^[a-z-]+-extension:/.test(found[1]!)) return [];
    const name = text.slice(0, found.index).replace(/^\s*at |\s*[(@]$/g, '');
    return [{ name, file: fileAt(found[1]!), line: Number(found[2]), column: Number(found[3]) }];
  });
}

const ownStack = new Error().stack ?? '';

/** The frames of a stack that are not in Retick's script, innermost first. */
export function gameFrames(stack: string): StackFrame[] {
  const ownFile = parseStack(ownStack)[0]?.file;
  return parseStack(stack).filter((frame) => frame.file !== ownFile);
}

export function stackOfCaller(): string {
  // V8 keeps ten frames by default, which a library's renderer uses up.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = MAX_STACK_FRAMES;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return stack;
}

const LIBRARY =
  /(^|\/)(node_modules|vendor|libs?|bower_components)\/|\.min\.js$|(^|\/)(phaser|pixi|three|jquery|p5|babylon|howler)[^/]*$/i;

/** The innermost frame that the author is likely to have written, or else the innermost of all. */
export function bestPlace(frames: readonly StackFrame[]): SourcePlace | undefined {
  const frame = frames.find(({ file }) => !LIBRARY.test(file)) ?? frames[0];
  return frame && { file: frame.file, line: frame.line, column: frame.column };
}

/** Where in the game's files the running call was made. */
export function placeOfCaller(): SourcePlace | undefined {
  return bestPlace(gameFrames(stackOfCaller()));
}
