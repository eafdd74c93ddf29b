import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { type Change, findDivergence, Walker } from '../../../engine/diff/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { decodeReplay, type Script } from '../../../engine/replay/index.ts';
import { checkFits } from '../../../engine/run/index.ts';
import type { Simulation } from '../../../engine/tick/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { describeError } from '../../cartridges/places.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type Assessment, changed, crashed, IDENTICAL, skipped, statesOf } from './assessment.ts';

/** Classes what new code does to one replay. Each side runs once. */
export function assess(before: Game, after: Game, replay: Script, ignore: readonly string[] = []): Assessment {
  const [oldRefusal, newRefusal] = [refusalOf(before, replay), refusalOf(after, replay)];
  if (oldRefusal) return skipped(oldRefusal);
  if (newRefusal) return crashed({ tick: 0, onsetTick: 0, cause: newRefusal, message: newRefusal, states: [] });

  // Both sides play every tick, so that their checkpoints are compared.
  const walker = new Walker({ game: before, replay }, { game: after, replay }, { ignore, sameRules: false });
  return walker.once(classify);
}

function classify(walker: Walker): Assessment {
  const { a, b } = walker;
  const { tick, changes, fault } = findDivergence(walker);
  const states = statesAt(a.playback?.simulation, changes[0]);
  const alike = tick === null || walker.playOn(tick).alike;

  if (a.playback?.desync) return skipped('It does not match its checkpoints on the cartridge that the store has.');
  // A fault that the old code has too is not the new code's doing.
  if (tick === null || (fault && alike)) return IDENTICAL;
  if (b.fault && b.fault.message !== a.fault?.message) {
    return crashed({
      tick: b.fault.tick,
      onsetTick: Math.min(tick, b.fault.tick),
      cause: messageOf(b.fault.cause ?? b.fault),
      message: describeError(b.fault),
      states: statesAt(b.playback?.simulation),
    });
  }
  const change = changes[0] ?? { path: 'fault', a: a.fault?.message, b: null, kind: 'value' };
  return changed(alike ? 'state' : 'behaviour', { tick, change, states });
}

function refusalOf(game: Game, replay: Script): string | undefined {
  try {
    checkFits(game, replay);
    return undefined;
  } catch (error) {
    if (error instanceof RetickError) return error.message;
    throw error;
  }
}

/** The machines that moved on a tick have no part in how a run ends. */
function statesAt(simulation: Simulation | undefined, change?: Change): string[] {
  if (!simulation) return [];
  const machines = simulation.machineStates;
  return change && !/^(outcome|ticks)/.test(change.path)
    ? statesOf(machines, simulation.events, change)
    : statesOf(machines);
}

export interface AssessInput {
  readonly before: Cartridge;
  readonly after: Cartridge;
  readonly file: Uint8Array;
  readonly ignore: readonly string[];
}

export const assessTask: Task<AssessInput, Assessment> = defineTask(
  import.meta.url,
  'assessTask',
  async ({ before, after, file, ignore }) => {
    const { replay } = decodeReplay(file);
    return assess(await freshGame(before), await freshGame(after), replay, ignore);
  },
  { cartridgeOf: ({ after }) => after, load: async () => (await import('./assess-page.ts')).assessPage },
);
