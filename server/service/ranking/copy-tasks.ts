import { RuleError } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { decodeReplay, type Replay } from '../../../engine/replay/index.ts';
import { Playback } from '../../../engine/run/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import type { ChunkArrival } from '../store/openings.ts';
import { Likeness } from './likeness.ts';
import { packOpening, type Stroke, type Strokes, strokesOf, unpackOpening } from './opening.ts';

export interface Received {
  readonly file: Uint8Array;
  readonly arrivals: readonly ChunkArrival[];
}

/** No opening lasts longer than this much play, unless its player hardly touches a button. */
const MAX_CLOCKED_SECONDS = 300;

export const openingTask: Task<Received, Uint8Array> = defineTask(import.meta.url, 'openingTask', (received) => {
  const { replay } = decodeReplay(received.file);
  return packOpening(strokesOf(replay, received.arrivals), replay.tickRate);
});

/** The run's strokes after a tick, on two clocks: its own, and one that stands still while the game is idle. */
export const strokesTask: Task<Received & { readonly cartridge: Cartridge; readonly afterTick: number }, Strokes[]> =
  defineTask(import.meta.url, 'strokesTask', async ({ file, arrivals, cartridge, afterTick }) => {
    const { replay } = decodeReplay(file);
    const [presses, turns] = strokesOf(replay, arrivals);
    const clock = clockOfPlay(await freshGame(cartridge), replay);
    const idleTicks = clock.length - 1 - clock.at(-1)!;
    const on = (tickOf: (tick: number) => number): Strokes => {
      const timed = (strokes: readonly Stroke[]): Stroke[] =>
        strokes.flatMap(({ tick, action, arrivedAt }) =>
          tick > afterTick ? { tick: tickOf(tick), action, arrivedAt } : [],
        );
      return [timed(presses), timed(turns)];
    };
    return [on((tick) => tick), ...(idleTicks > 0 ? [on((tick) => clock[tick] ?? tick - idleTicks)] : [])];
  });

export const repeatsTask: Task<{ readonly clocks: Strokes[]; readonly openings: Uint8Array[] }, boolean> = defineTask(
  import.meta.url,
  'repeatsTask',
  ({ clocks, openings }) => {
    const originals = openings.map(unpackOpening);
    return clocks.map((strokes) => new Likeness(strokes)).some((run) => originals.some((one) => run.repeats(one)));
  },
);

/** For each tick, how many of the ticks up to it were not idle. */
function clockOfPlay(game: Game, replay: Replay): number[] {
  const clock = [0];
  return Playback.start(game, replay).once((playback) => {
    try {
      while (!playback.done && clock.at(-1)! < MAX_CLOCKED_SECONDS * game.tickRate) {
        clock.push(clock.at(-1)! + (isIdle(playback) ? 0 : 1));
        playback.next();
      }
    } catch (error) {
      // The run has verified, so this is the doing of an `idle` that writes. It gets no copy here, for speed.
      if (!(error instanceof RuleError)) throw error;
    }
    return clock;
  });
}

function isIdle({ simulation: { game, world, machines } }: Playback): boolean {
  try {
    return game.idle(world, machines);
  } catch {
    return false;
  }
}
