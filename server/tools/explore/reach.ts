import { RuleError } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { Playback } from '../../../engine/run/index.ts';
import { count, indent } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { prepareGame } from '../../cartridges/load.ts';
import { originalName } from '../../cartridges/places.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import type { Branch } from './branches.ts';
import { MarkedRules, type Marks } from './marked.ts';
import { nameOf, placeOf } from './module-scope.ts';

/** How much of the author's rules some play ran. */
export interface Reach {
  /** `branchesRun` over `branches`. */
  readonly share: number;
  readonly branchesRun: number;
  readonly branches: number;
  /** By file and line. A function inside one of these is not listed again. */
  readonly neverRan: readonly { readonly name: string; readonly place: string }[];
}

const MAX_FUNCTIONS_SHOWN = 20;

export const reachTask: Task<{ cartridge: Cartridge; marks: Marks }, Reach> = defineTask(
  import.meta.url,
  'reachTask',
  ({ cartridge, marks }) => {
    const { branches } = MarkedRules.of(cartridge);
    const missed = branches.filter((_, branch) => !marks[branch]);
    const functions = missed.flatMap(({ of }) => (of ? [of] : []));
    const neverRan = functions
      .filter(({ node }) => !functions.some(({ node: outer }) => outer.start < node.start && node.end <= outer.end))
      .map((unrun) => ({ name: functionName(cartridge, unrun), place: placeOf(cartridge, unrun.node)! }))
      .sort((a, b) => a.place.localeCompare(b.place, 'en', { numeric: true }));
    const branchesRun = branches.length - missed.length;
    return {
      share: missed.length > 0 ? branchesRun / branches.length : 1,
      branchesRun,
      branches: branches.length,
      neverRan,
    };
  },
);

/** The branches that a script runs, up to its end or to the rule that fails. */
export async function marksOf(cartridge: Cartridge, script: Script): Promise<Marks> {
  const rules = MarkedRules.of(cartridge);
  const marks = new Uint8Array(rules.branches.length);
  const game = rules.load(marks, (branch) => {
    marks[branch] = 1;
  });
  await prepareGame(game);
  try {
    Playback.start(game, script).once((playback) => playback.runTo(script.ticks).simulation.outcome());
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
  }
  return marks;
}

export function describeReach({ share, branchesRun, branches, neverRan }: Reach): string[] {
  // Rounded down, so that 100% means all.
  const ran = `Play ran ${Math.floor(100 * share)}% of the rules (${branchesRun} of ${branches} branches).`;
  if (neverRan.length === 0) return [`${ran} Every function ran.`];
  const shown = neverRan.slice(0, MAX_FUNCTIONS_SHOWN).map(({ name, place }) => `${place}  ${name}`);
  const hidden = neverRan.length - shown.length;
  return [
    `${ran} ${count(neverRan.length, 'function')} never ran:`,
    ...indent([...shown, ...(hidden > 0 ? [`and ${hidden} more, which --json lists`] : [])]),
  ];
}

function functionName({ hash }: Cartridge, { title }: NonNullable<Branch['of']>): string {
  // The bundler renames a function when two files use one name.
  const name = title && (originalName(hash, title.loc!.start.line, title.loc!.start.column) ?? nameOf(title));
  return name ?? '(anonymous)';
}
