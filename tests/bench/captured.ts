// Records each game in a folder with real input and uneven asset delays, several at a time. Then replays them one at a
// time, each in a fresh browser. Build first. A game is a subfolder with an index.html; see captured/controls.ts.
// npx tsx tests/bench/captured.ts FOLDER [NAME]... --keep DIR [--seconds 180] [--jobs 1] [--site]
//   [--replay-only] [--firefox]

import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type Checked, checkGame } from './captured/check.ts';
import { controlsOf } from './captured/controls.ts';
import { recordGame } from './captured/record.ts';
import { failureOf, gamesIn, medianOf, positive, Report } from './captured/report.ts';
import { inChromium, inFirefox } from './captured/watch.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '180' },
    jobs: { type: 'string', default: '1' },
    site: { type: 'boolean' },
    keep: { type: 'string' },
    'replay-only': { type: 'boolean' },
    firefox: { type: 'boolean' },
  },
});
const [folder, ...chosen] = positionals;
const names = gamesIn(folder, chosen);
const { keep } = values;
if (!keep) throw new Error('Give --keep a folder for the replays.');
const options = { seconds: positive('seconds', values.seconds), isOnSite: values.site };
const foldersOf = (name: string) => [resolve(folder!, name), join(keep, name)] as const;

const failures = new Map<string, string>();
const queue = values['replay-only'] ? [] : [...names];
async function recordQueue(): Promise<void> {
  while (queue.length > 0) {
    const name = queue.shift()!;
    await recordGame(...foldersOf(name), options).catch((error) => failures.set(name, failureOf(error)));
    console.error(`${name}: ${failures.get(name) ?? 'recorded'}`);
  }
}
await Promise.all(Array.from({ length: positive('jobs', values.jobs) }, recordQueue));

const report = new Report(
  [
    'game',
    'input',
    'seconds',
    'frames a second',
    'checkpoints matched',
    'KB a minute',
    'times real time',
    'by CPU time',
    'notes',
  ],
  join(keep, 'trial.md'),
);
const speeds: number[] = [];
const cpuSpeeds: number[] = [];
const figure = (speed: number) => (Number.isNaN(speed) ? '' : speed.toFixed(0));
let exact = 0;
for (const name of names) {
  const input = controlsOf(foldersOf(name)[0]).pointer ? 'pointer' : 'keys';
  try {
    if (failures.has(name)) throw new Error(`Its recording failed. ${failures.get(name)}`);
    const runs = await checkGame(...foldersOf(name), values.firefox ? inFirefox : inChromium);
    const sum = (field: Exclude<keyof Checked, 'notes'>) => runs.reduce((total, run) => total + run[field], 0);
    speeds.push(sum('timedMs') / sum('tookMs'));
    cpuSpeeds.push(sum('timedMs') / sum('cpuMs'));
    if (sum('matched') === sum('checkpoints')) exact++;
    report.row([
      name,
      input,
      sum('seconds').toFixed(0),
      (sum('ticks') / sum('seconds')).toFixed(0),
      `${sum('matched')} of ${sum('checkpoints')}`,
      (sum('bytes') / 1024 / (sum('seconds') / 60)).toFixed(1),
      figure(speeds.at(-1)!),
      figure(cpuSpeeds.at(-1)!),
      [...(runs.length > 1 ? [`${runs.length} runs.`] : []), ...new Set(runs.flatMap(({ notes }) => notes))].join(' '),
    ]);
  } catch (error) {
    report.row([name, input, '', '', 'failed', '', '', '', failureOf(error)]);
  }
}
report.line(`\n${exact} of ${names.length} match at every checkpoint.`);
report.line(`The median game replays at ${figure(medianOf(speeds))} times real time.`);
if (!values.firefox) report.line(`By the browser's CPU time it is ${figure(medianOf(cpuSpeeds))}.`);
process.exit(exact === names.length ? 0 : 1);
