// npx tsx tests/bench/netplay.ts rollback     what a rollback costs at 200 SpellLoop enemies
// npx tsx tests/bench/netplay.ts smooth       stalls, filled-in inputs and depths at 100 ms and 1% loss
// npx tsx tests/bench/netplay.ts soak [--matches 1000] [--first 1]     rough four-player matches, each checked
import { parseArgs } from 'node:util';
import { equal } from '../../engine/diff/index.ts';
import { presenceOf } from '../../engine/game/index.ts';
import { ConfirmedRun } from '../../engine/net/confirmed-run.ts';
import { EventFilter } from '../../engine/net/event-filter.ts';
import { Prediction } from '../../engine/net/prediction.ts';
import { logBetween } from '../../engine/replay/index.ts';
import { Playback } from '../../engine/run/index.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { playMatch, playRoughMatch } from '../support/matches.ts';
import { figure, median, range } from './speed/figures.ts';
import { crowdedReplay } from './spellloop-logs.ts';

const DEPTH = 20;
const ROUNDS = 15;
const WARM_UP_ROUNDS = 5;
const CROWDED_TICKS = 1800;

const { values: flags, positionals } = parseArgs({
  options: { matches: { type: 'string' }, first: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const seeds = (count: number): number[] =>
  Array.from({ length: Number(flags.matches ?? count) }, (_, index) => Number(flags.first) + index);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function microsecondsOf(work: () => unknown): number {
  const began = performance.now();
  work();
  return (performance.now() - began) * 1000;
}

/** Each 20 ticks of the log are played twice: as a rollback from the state before them, and straight on. */
async function rollback(): Promise<void> {
  const game = loadGame(await buildCartridge('spellloop'));
  const replay = crowdedReplay(CROWDED_TICKS);
  const playRound = () => {
    const [straight, behind] = [0, 1].map(() => Playback.start(game, replay));
    const confirmed = behind.simulation;
    const events = new EventFilter(game.tickRate);
    const prediction = new Prediction(events);
    const times = { rolled: 0, straight: 0 };
    for (let tick = DEPTH; tick <= replay.ticks; tick += DEPTH) {
      const ahead = logBetween(replay, tick - DEPTH, tick);
      const sides = Object.entries({
        rolled() {
          prediction.distrust(confirmed.tick + 1);
          prediction.reconcile(confirmed, ahead);
          prediction.runTo(tick, confirmed, ahead);
          events.take(tick);
        },
        straight: () => straight.runTo(tick),
      });
      // Whichever comes second finds the processor trained on these very ticks, so they swap places.
      for (const [side, play] of (tick / DEPTH) % 2 ? sides : sides.reverse()) times[side] += microsecondsOf(play);
      behind.runTo(tick);
    }
    if (!equal(prediction.simulation.peek(), straight.simulation.peek()))
      throw new Error('The rollback played other ticks.');
    return times;
  };
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, playRound).slice(WARM_UP_ROUNDS);
  const ratios = rounds.map(({ rolled, straight }) => rolled / straight);
  const each = (side: string): string => figure(median(rounds.map((round) => round[side])) / (replay.ticks / DEPTH));
  console.log(`a rollback of ${DEPTH} ticks: ${each('rolled')} µs; those ticks straight on: ${each('straight')} µs`);
  console.log(`rollback ÷ fast path: ${figure(median(ratios))} (${range(ratios)})`);

  const run = new ConfirmedRun(game, replay, undefined, { moves: [], ...logBetween(replay, 0, Infinity) }, 0);
  const ticks = Array.from({ length: replay.ticks }, () => {
    run.logTicks += 1;
    return microsecondsOf(() => run.play(1, () => {}));
  });
  console.log(`a confirmed tick, checked, hashed and kept for a report: ${figure(median(ticks))} µs`);
}

function smooth(): void {
  const matches = seeds(10).map((seed) => playMatch({ seed, loss: 1, ticks: 10_800 }));
  const ticks = sum(matches.map(({ replay }) => replay.ticks));
  const players = matches.flatMap((match) => match.players);
  const [stalled, filled] = ['stalledTicks', 'filledInputs'].map((field) =>
    sum(players.map((player) => player[field])),
  );
  const spreads = matches.map((match) => {
    const depths = match.players.map(({ meanDepth }) => meanDepth);
    return Math.max(...depths) - Math.min(...depths);
  });
  console.log(
    `${matches.length} matches, ${ticks} ticks, ${sum(matches.map(({ problems }) => problems.length))} problems`,
  );
  console.log(
    `all four players together: ${stalled} stalled, ${filled} filled in, ${figure((100 * (stalled + filled)) / ticks)}% of the ticks`,
  );
  console.log(
    `mean depths: ${range(players.map(({ meanDepth }) => meanDepth))}; within a match they differ by ${range(spreads)}`,
  );
}

function soak(): void {
  const totals = { matches: 0, failed: 0, ticks: 0, rollbacks: 0, leaves: 0, endedByRules: 0 };
  for (const seed of seeds(1000)) {
    const { problems, replay, players } = playRoughMatch(seed);
    for (const problem of problems) console.log(`seed ${seed}: ${problem}`);
    totals.matches += 1;
    totals.failed += Number(problems.length > 0);
    totals.ticks += replay.ticks;
    totals.rollbacks += sum(players.map(({ rollbacks }) => rollbacks));
    totals.leaves += presenceOf(replay).filter(({ status }) => status === 'away').length;
    totals.endedByRules += Number(replay.ending.reason === 'over');
    if (totals.matches % 100 === 0) console.error(`${totals.matches} played`);
  }
  console.log(totals);
  process.exitCode = totals.failed > 0 ? 1 : 0;
}

await { rollback, smooth, soak }[positionals[0] ?? 'rollback']();
