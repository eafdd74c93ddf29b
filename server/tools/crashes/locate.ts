// Gives each crash its place in the author's files, and its group.
import { createHash } from 'node:crypto';
import { unescape as decodePath } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import { oneLine } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { ViewBuild } from '../../cartridges/view-build.ts';
import type { SiteScript } from '../../protocol/types.ts';
import { CodeFile, LIBRARY, type SourceFrame, unmapped } from './code-file.ts';
import type { Crash, Thrown } from './crash.ts';
import { gistOf, shownMessage } from './message.ts';
import { type Frame, parseStack, scriptNameOf } from './stack.ts';

export interface Evidence {
  readonly cartridge: Cartridge;
  /** The build that a view's crash names, if it is at hand. */
  readonly view?: ViewBuild | undefined;
  /** The scripts of the game's own site that a stack names, if they were published. */
  readonly site?: readonly SiteScript[];
  readonly thrown: readonly Thrown[];
}

const MAX_NAME_LENGTH = 80;
const MAX_FILE_LENGTH = 200;
const GROUP_ID_LENGTH = 16;

const codeFiles = new LRUCache<string, { file: CodeFile | undefined }>({ max: 16 });

/** Crashes of one group count once. */
export function locateCrashes(evidence: Evidence): Crash[] {
  const crashes = evidence.thrown.map((thrown) => locate(thrown, evidence));
  return crashes.filter(({ group }, index) => crashes.findIndex((other) => other.group === group) === index);
}

function locate({ stacks, ...thrown }: Thrown, evidence: Evidence): Crash {
  const traces = stacks.map((stack) => parseStack(stack).flatMap((frame) => inSource(frame, thrown, evidence) ?? []));
  const frame = blamed(traces, /call stack|too much recursion/i.test(thrown.message));
  const name = JSON.stringify([evidence.cartridge.game, thrown.kind, gistOf(thrown.message), frame && keyOf(frame)]);
  const group = digestOf(name).slice(0, GROUP_ID_LENGTH);
  return { ...thrown, message: shownMessage(thrown.message), group, place: frame ? describeFrame(frame) : null };
}

/** Undefined for a frame of Retick's own, or of Node's. */
function inSource(
  frame: Frame,
  thrown: Omit<Thrown, 'stacks'>,
  { cartridge, view, site }: Evidence,
): SourceFrame | undefined {
  const { hash, rules, sourceMap } = cartridge;
  const open = (name: string, make: () => CodeFile | undefined): CodeFile | undefined => {
    const key = `${hash} ${name}`;
    if (!codeFiles.has(key)) codeFiles.set(key, { file: make() });
    return codeFiles.get(key)!.file;
  };
  const asReported = unmapped({ ...frame, name: /[\w$]*$/.exec(frame.name)![0] });
  if (thrown.kind === 'page')
    return open(frame.file, () => CodeFile.ofPage(cartridge, decodePath(frame.file)))?.locate(frame) ?? asReported;
  if (thrown.kind === 'rules') {
    if (!frame.file.startsWith(`cartridge-${hash}-`)) return undefined;
    const file = open(`rules ${sourceMap?.length}`, () => CodeFile.ofBundle(rules, sourceMap));
    return file!.locate({ ...frame, file: 'rules.js' });
  }
  // The author's own page drew it.
  if (thrown.view === undefined) {
    const script = site?.find(({ name }) => name === scriptNameOf(frame));
    if (!script) return asReported;
    const { code, sourceMap: map } = script;
    return open(`site ${digestOf(code + map)}`, () => CodeFile.ofScript(code, map))!.locate(frame);
  }
  if (!/^(view|cartridge-view-\d+)\.js$/.test(frame.file)) return undefined;
  const inBundle = { ...frame, file: 'view.js' };
  if (!view) return unmapped(inBundle);
  return open(`view ${thrown.view}`, () => CodeFile.ofBundle(view.code, view.sourceMap))!.locate(inBundle);
}

/**
 * The innermost frame that the author wrote. An endless loop may be caught in any function that it calls, so the one
 * that is in every stack is blamed. Endless recursion may end in any function of its round, so the first by name is.
 */
function blamed(traces: readonly SourceFrame[][], isRecursion: boolean): SourceFrame | undefined {
  const [first = [], ...others] = traces.filter((trace) => trace.length > 0);
  const shared = first.filter((frame) => others.every((trace) => trace.some((other) => keyOf(other) === keyOf(frame))));
  const own = shared.filter(({ file }) => !LIBRARY.test(file));
  const repeated = own.filter(
    (frame) => isRecursion && own.filter((other) => keyOf(other) === keyOf(frame)).length > 1,
  );
  return repeated.sort((a, b) => (a.name < b.name ? -1 : 1))[0] ?? own[0] ?? shared[0];
}

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function keyOf({ name, stableFile }: SourceFrame): string {
  return `${name} ${stableFile}`;
}

function describeFrame({ name, file, line, column }: Frame): string {
  const place = `${oneLine(file, MAX_FILE_LENGTH)}:${line}:${column}`;
  return name ? `${oneLine(name, MAX_NAME_LENGTH)} (${place})` : place;
}
