import { pack, quote, RetickError } from '../../../engine/base/index.ts';
import { equal } from '../../../engine/diff/index.ts';
import type { Input, State } from '../../../engine/game/index.ts';
import { appendChunks, entriesBetween, headerOf, indexAfter, type Replay } from '../../../engine/replay/index.ts';
import { heldButtons } from '../../capture/input-log.ts';
import type { Host } from '../../simulation/client.ts';
import type { Moment, Progress } from '../../simulation/contract.ts';
import { inputColumns } from '../../simulation/input-columns.ts';
import { inSlices } from '../../simulation/slices.ts';
import { parseWatchedPath, plottedNumber, watchedValue } from '../../simulation/watched-path.ts';
import type { Survey } from './survey.ts';

const MAX_INPUT_ROWS = 8;

/** Answers for a captured replay what a simulation's worker answers for any other, from what the survey has found. */
export function capturedHost(survey: Survey, title: string, cutShort: boolean): Host {
  const { replay } = survey.film;
  let held: Replay['inputs'] = heldButtons(replay);
  let reports = 0;

  const inputAt = (tick: number): Input =>
    Object.fromEntries(held[indexAfter(held, tick) - 1]?.held.map((name) => [name, true]) ?? []);

  function momentAt(tick: number, eventsAfter = tick): Moment {
    const { world, outcome } = survey.states.at(tick);
    const state = { tick, world, machines: {}, previousInputs: [inputAt(tick)], random: [0, 0, 0, 0] } satisfies State;
    return { state, outcome, events: entriesBetween(survey.events, eventsAfter, tick) };
  }

  function progress(): Progress {
    const { tick, isDone, desync, fault, events } = survey;
    const lastTick = fault ? fault.tick - 1 : replay.ticks;
    const counts = { loggedTicks: replay.ticks, eventCount: events.length, keyframeBytes: 0 };
    const indexedTick = Math.min(tick, lastTick);
    return { serial: ++reports, indexedTick, lastTick, done: isDone, ending: replay.ending, desync, fault, ...counts };
  }

  async function valuesOf(path: string, from: number, to: number, visit: (value: unknown, tick: number) => unknown) {
    const steps = parseWatchedPath(path);
    if (!steps) throw new RetickError('bad_usage', `${quote(path)} is not a path. Write one like world.enemies[3].hp.`);
    let tick = from;
    await inSlices(() => {
      const { state, outcome } = momentAt(tick);
      visit(watchedValue({ ...state, outcome }, steps), tick);
      return tick++ < to;
    });
  }

  return {
    async open(_, report) {
      survey.onProgress = () => report(progress());
      void survey.catchUp();
      const { game: id, version, tickRate } = replay;
      const parts = { players: 1, buttons: [], axes: [], milestones: [], machines: {} };
      const game = { id, title, version, tickRate, ...parts, isCaptured: true };
      return { game, header: headerOf(replay), cutShort, progress: progress() };
    },
    async leap() {},
    async append(chunks) {
      appendChunks(replay, chunks);
      held = heldButtons(replay);
      void survey.catchUp();
      return progress();
    },
    moment: async (tick, eventsAfter) => pack(momentAt(tick, eventsAfter)),
    tickRecord: async (tick) => ({
      before: pack(momentAt(tick - 1).state),
      after: pack(momentAt(tick).state),
      inputs: [inputAt(tick)],
      commands: [],
    }),
    events: async (start, count) => JSON.stringify(survey.events.slice(start, start + count)),
    landmarks: async (after, until) => ({
      events: entriesBetween(survey.events, after, until).filter(({ type }) => type !== 'console'),
      commands: [],
    }),
    async inputs(from, to, columns) {
      const buttons = [...new Set(held.flatMap((entry) => entry.held))].slice(0, MAX_INPUT_ROWS).sort();
      return inputColumns({ input: { buttons, axes: {} }, players: 1 }, { inputs: held }, from, to, columns);
    },
    series: (paths, from, to) =>
      Promise.all(
        paths.map(async (path) => {
          const series = new Float64Array(to - from + 1);
          await valuesOf(path, from, to, (value, tick) => (series[tick - from] = plottedNumber(value)));
          return series;
        }),
      ),
    async findChange(path, after, until, which) {
      const changes: number[] = [];
      let known: unknown;
      await valuesOf(path, after, until, (value, tick) => {
        if (tick > after && !equal(value, known)) changes.push(tick);
        known = value;
      });
      return changes.at(which === 'first' ? 0 : -1);
    },
  };
}
