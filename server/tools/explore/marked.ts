import { createHash } from 'node:crypto';
import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping';
import type { Position } from 'acorn';
import { type Bundle, type Game, HOST_MODULES, openRules } from '../../../engine/game/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { compileBundle } from '../../cartridges/load.ts';
import { keepSourceMap } from '../../cartridges/places.ts';
import { type Branch, listBranches } from './branches.ts';
import { readModuleScope } from './module-scope.ts';

/** For each branch of the rules, 1 if it ran. */
export type Marks = Uint8Array;

interface Insertion {
  readonly offset: number;
  readonly at: Position;
  readonly text: string;
}

const MARKS_MODULE = 'retick:marks';
const PRELUDE = `const[$retickMarks,$retickMark]=require("${MARKS_MODULE}");`;

let latest: MarkedRules | undefined;

/** A copy of a game's rules in which each branch says that it runs. It plays as the game does. */
export class MarkedRules {
  readonly branches: readonly Branch[];
  private readonly cartridge: Cartridge;
  private readonly bundle: Bundle;

  private constructor(cartridge: Cartridge) {
    const scope = readModuleScope(cartridge);
    this.cartridge = cartridge;
    this.branches = listBranches(cartridge, scope);
    // The first statement is "use strict", which must stay first.
    const { end, loc } = scope.statements[0]!;
    const insertions = [{ offset: end, at: loc!.end, text: PRELUDE }, ...insertionsFor(this.branches)];
    const code = insert(cartridge.rules, insertions);
    const hash = createHash('sha256').update(code).digest('hex');
    // So that an endless loop is still reported at the author's line.
    keepSourceMap(hash, cartridge.sourceMap && shiftSourceMap(cartridge.sourceMap, insertions));
    this.bundle = compileBundle(code, hash);
  }

  /** Kept between tasks, so that the code stays warm. */
  static of(cartridge: Cartridge): MarkedRules {
    keepSourceMap(cartridge.hash, cartridge.sourceMap);
    if (latest?.cartridge.hash !== cartridge.hash || latest.cartridge.sourceMap !== cartridge.sourceMap)
      latest = new MarkedRules(cartridge);
    return latest;
  }

  /** Loads the game with fresh module state. It calls `onBranch` whenever it enters a branch that `marks` lacks. */
  load(marks: Marks, onBranch: (branch: number) => void): Game {
    return openRules(this.bundle, this.cartridge.game, { ...HOST_MODULES, [MARKS_MODULE]: [marks, onBranch] });
  }
}

export function addMarks(marks: Marks, more: Marks): Marks {
  return more.map((mark, branch) => mark | (marks[branch] ?? 0));
}

/** In the order of the code. Where several meet, inner branches close first, and then the next one opens. */
function insertionsFor(branches: readonly Branch[]): Insertion[] {
  const opens = branches.map(({ node, form }, branch) => {
    const mark = `$retickMarks[${branch}]||$retickMark(${branch})`;
    if (form === 'statement' && node.type === 'BlockStatement') {
      const { line, column } = node.loc!.start;
      return { offset: node.start + 1, at: { line, column: column + 1 }, text: `${mark};` };
    }
    const text = { statement: `{${mark};`, expression: `(${mark},`, rest: `${mark};` }[form];
    return { offset: node.start, at: node.loc!.start, text };
  });
  const closes = branches
    .filter(({ node, form }) => form !== 'rest' && node.type !== 'BlockStatement')
    .map(({ node, form }) => ({ offset: node.end, at: node.loc!.end, text: form === 'statement' ? '}' : ')' }));
  return [...closes.reverse(), ...opens].sort((a, b) => a.offset - b.offset);
}

function insert(code: string, insertions: readonly Insertion[]): string {
  const pieces = insertions.map(({ offset, text }, index) => code.slice(insertions[index - 1]?.offset, offset) + text);
  return pieces.join('') + code.slice(insertions.at(-1)!.offset);
}

function shiftSourceMap(sourceMap: string, insertions: readonly Insertion[]): string {
  const map = JSON.parse(sourceMap);
  let next = 0;
  const mappings = decodedMappings(new TraceMap(map)).map((segments, index) => {
    let shift = 0;
    while ((insertions[next]?.at.line ?? Infinity) <= index) next++;
    return segments.map(([column, ...origin]) => {
      while (insertions[next]?.at.line === index + 1 && insertions[next]!.at.column <= column)
        shift += insertions[next++]!.text.length;
      return [column + shift, ...origin];
    });
  });
  return JSON.stringify({ ...map, mappings });
}
