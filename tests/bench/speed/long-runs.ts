// Seeking, diffing and verifying long SpellLoop runs, each against its target.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import { bundleBout, startBout } from './bout-process.ts';
import { figure, markdownTable, median, ROUNDS, range } from './figures.ts';
import { writeLongLogs } from './logs.ts';

/** The compiler takes about this long to finish with a game's rules, and shares the cores meanwhile. */
const WARM_UP_MILLISECONDS = 2500;
const TIMED_MILLISECONDS = 3000;
const MANY_FILES = 120;
const REAL_MILLISECONDS_A_TICK = 1000 / 60;

const BOUTS = [
  ['wholeRun', 'verify'],
  ['short', 'verify'],
  ['short', 'cores 0'],
  ['short', 'cores 0,1'],
  ['short', 'cores 0 1'],
  ['long', 'rules'],
  ['long', 'verify'],
  ['long', 'index'],
  ['long', 'seek'],
  ['long', 'diff of two logs'],
  ['long', 'diff of two cartridges'],
];

/** The real command, start-up included, held to some cores. `0 1` shares the files between two processes. */
async function verifyMany(file: string, cores: string) {
  const command = [process.execPath, join(PACKAGE_ROOT, 'dist/server/cli/main.js'), 'verify', '--game', 'spellloop'];
  const groups = cores.split(' ');
  const files = Array(MANY_FILES / groups.length).fill(file);
  const began = performance.now();
  await Promise.all(groups.map((group) => promisify(execFile)('taskset', ['-c', group, ...command, ...files])));
  return { milliseconds: performance.now() - began };
}

async function measure(boutFile: string, log, contender: string) {
  if (contender.startsWith('cores ')) return verifyMany(log.log, contender.slice('cores '.length));
  const bout = startBout(boutFile, { ...log, contender });
  const { firstMilliseconds } = await bout.play('wall', WARM_UP_MILLISECONDS);
  const figures = await bout.play('wall', TIMED_MILLISECONDS);
  bout.stop();
  return { ...figures, firstMilliseconds, ticks: log.ticks };
}

/** Each ratio whose bouts were run. It is taken within each round, where the two sides ran close in time. */
export async function measureLongRuns(folder: string, only: RegExp) {
  const canPinCores = process.platform === 'linux' && availableParallelism() > 1;
  const bouts = BOUTS.filter(
    ([log, contender]) => only.test(`${log} ${contender}`) && (canPinCores || !contender.startsWith('cores ')),
  );
  if (bouts.length === 0) throw new Error(`--only matches none of: ${BOUTS.map((bout) => bout.join(' ')).join('; ')}.`);
  console.error('Recording the logs');
  const [boutFile, logs] = [await bundleBout(folder), await writeLongLogs(folder)];
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const round = { short: {}, long: {}, wholeRun: {} };
    for (const [log, contender] of bouts) {
      console.error(`Round ${rounds.length + 1} of ${ROUNDS}: ${log} ${contender}`);
      round[log][contender] = await measure(boutFile, logs[log], contender);
    }
    rounds.push(ratiosOf(round));
  }
  return rounds[0].map(([what, target], row) => ({ what, target, ratios: rounds.map((round) => round[row][2]) }));
}

export const longRunsTable = (results): string =>
  markdownTable(
    ['ratio', 'target', 'median', 'lowest to highest round'],
    results.map(({ what, target, ratios }) => [what, target, figure(median(ratios)), range(ratios)]),
  );

function ratiosOf({ short, long, wholeRun }) {
  const over = (a, b, name = 'milliseconds') => a?.[name] / b?.[name];
  const realTime = (bout, name = 'milliseconds') => (bout?.ticks * REAL_MILLISECONDS_A_TICK) / bout?.[name];
  const seek = long.seek?.fromStartMilliseconds / long.seek?.seekMilliseconds;
  const [twoLogs, twoCartridges] = [long['diff of two logs'], long['diff of two cartridges']];
  const [oneCore, twoCores, twoProcesses] = [short['cores 0'], short['cores 0,1'], short['cores 0 1']];
  return [
    ['`verify` ÷ rules and statecharts', 'at most 1.25', over(long.verify, long.rules)],
    ['real time ÷ `verify`', 'at least 500', realTime(long.verify)],
    ['real time ÷ `verify`, with no warm-up', 'none', realTime(long.verify, 'firstMilliseconds')],
    ['real time ÷ `verify`, on an ordinary 20-minute run by the bot', 'at least 1,000', realTime(wholeRun.verify)],
    ['indexing ÷ rules and statecharts', 'at most 1.5', over(long.index, long.rules)],
    ['playing from the start ÷ seeking, each at the 95th percentile', 'at least 200', seek],
    ['`diff` of two logs that part near the end ÷ `verify`', 'at most 1.5', over(twoLogs, long.verify)],
    ['`diff` of one log under two versions of the rules ÷ `verify`', 'at most 3', over(twoCartridges, long.verify)],
    ['`retick verify` of 120 three-minute files, one core ÷ two', 'at least 1.7', over(oneCore, twoCores)],
    ['the same files, one core ÷ two separate processes', 'none', over(oneCore, twoProcesses)],
    ['time to verify 30 minutes ÷ 3 minutes', 'at most 11', over(long.verify, short.verify)],
    ['peak memory to verify 30 minutes ÷ 3 minutes', 'at most 1.2', over(long.verify, short.verify, 'peakMegabytes')],
  ].filter(([, , ratio]) => !Number.isNaN(ratio));
}
