// Records each game in a folder with real input and uneven asset delays, and replays it in a fresh browser at another
// window size. Build first. A game is a subfolder with an index.html; captured/controls.ts says how it is played.
// npx tsx tests/bench/captured.ts FOLDER [NAME]... [--seconds 180] [--site] [--keep DIR] [--json]

import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../engine/base/index.ts';
import { type Trial, tryGame } from './captured/trial.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '180' },
    site: { type: 'boolean' },
    keep: { type: 'string' },
    json: { type: 'boolean' },
  },
});
const [folder, ...chosen] = positionals;
const seconds = Number(values.seconds);
if (!folder || !(seconds > 0)) throw new Error('Give a folder of games, and a number of seconds above 0.');
if (values.keep) mkdirSync(values.keep, { recursive: true });
const names = chosen.length
  ? chosen
  : readdirSync(folder).filter((name) => existsSync(join(folder, name, 'index.html')));

function rowOf({ matched, checkpoints, recordedSeconds, kilobytesAMinute, speed, notes }: Trial): string {
  const figures = [
    `${matched}/${checkpoints}`,
    recordedSeconds.toFixed(0),
    kilobytesAMinute.toFixed(1),
    speed.toFixed(0),
  ];
  return `${figures.map((figure) => figure.padStart(10)).join('')}  ${notes.join(' ')}`;
}

const print = values.json ? console.error : console.log;
print('game'.padEnd(20) + ['matched', 'seconds', 'KB/minute', 'speed'].map((title) => title.padStart(10)).join(''));
const trials: (Trial & { name: string })[] = [];
for (const name of names) {
  try {
    const trial = await tryGame(resolve(folder, name), {
      seconds,
      isOnSite: values.site,
      keepAs: values.keep && join(values.keep, name),
    });
    trials.push({ name, ...trial });
    print(name.padEnd(20) + rowOf(trial));
  } catch (error) {
    print(`${name.padEnd(20)}failed: ${messageOf(error).split('\n')[0]}`);
  }
}
const exact = trials.filter(({ matched, checkpoints }) => matched === checkpoints && checkpoints > 0);
const speeds = trials.map(({ speed }) => speed).sort((a, b) => a - b);
const median = speeds[Math.floor((speeds.length - 1) / 2)] ?? 0;
print(
  `${exact.length} of ${names.length} match at every checkpoint. Median speed: ${median.toFixed(0)} times real time.`,
);
if (values.json) console.log(JSON.stringify(trials));
process.exitCode = exact.length === names.length ? 0 : 1;
