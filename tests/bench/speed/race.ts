// Each way to run a tick, on the same four logs.
import { bundleBout, startBout } from './bout-process.ts';
import { figure, markdownTable, median, ROUNDS, range } from './figures.ts';
import { writeRaceLogs } from './logs.ts';

const WARM_UP_MILLISECONDS = 2000;
const TIMED_MILLISECONDS = 400;

/** Only contenders of one group are compared. A ratio is the first one's time over the second one's. */
export const GROUPS = [
  {
    title: 'A new immutable state on every tick',
    labels: { immer: 'immer alone', step: '`step`', 'boardgame.io': 'boardgame.io' },
    ratios: [
      ['step', 'immer'],
      ['boardgame.io', 'step'],
    ],
  },
  {
    title: 'One world, changed in place',
    labels: { rules: 'rules and statecharts', verify: '`verify`', 'boardgame.io in place': 'boardgame.io in place' },
    ratios: [
      ['verify', 'rules'],
      ['boardgame.io in place', 'verify'],
    ],
  },
];
const RACERS = GROUPS.flatMap(({ labels }) => Object.keys(labels));

/** Microseconds of processor time a tick: by log, then by contender, one figure a round. */
export type RaceResults = Record<string, Record<string, number[]>>;

export async function race(folder: string): Promise<RaceResults> {
  const [boutFile, logs] = [await bundleBout(folder), await writeRaceLogs(folder)];
  const results: RaceResults = {};
  for (const [name, log] of Object.entries(logs)) {
    console.error(`${name}: warming up`);
    const bouts = {};
    for (const contender of RACERS) {
      bouts[contender] = startBout(boutFile, { ...log, contender });
      await bouts[contender].play('processor', WARM_UP_MILLISECONDS);
    }
    results[name] = Object.fromEntries(RACERS.map((contender) => [contender, []]));
    // A round takes the contenders in turn, so that a slow spell of the machine falls on all alike.
    for (let round = 1; round <= ROUNDS; round++) {
      console.error(`${name}: round ${round} of ${ROUNDS}`);
      for (const contender of RACERS) {
        // The mean, because the median pass of a short log would leave out garbage collection.
        const { meanMilliseconds } = await bouts[contender].play('processor', TIMED_MILLISECONDS);
        results[name][contender].push((meanMilliseconds * 1000) / log.ticks);
      }
    }
    for (const contender of RACERS) bouts[contender].stop();
  }
  return results;
}

export function raceTables(results: RaceResults): string {
  const ratiosOf = (times, [over, under]: string[]) => times[over].map((time, round) => time / times[under][round]);
  const tables = GROUPS.map(({ title, labels, ratios }) => {
    const head = [
      'log',
      ...Object.values(labels).map((label) => `${label}, µs`),
      ...ratios.map(([over, under]) => `${labels[over]} ÷ ${labels[under]}`),
    ];
    const rows = Object.entries(results).map(([name, times]) => [
      name,
      ...Object.keys(labels).map((contender) => figure(median(times[contender]))),
      ...ratios
        .map((pair) => ratiosOf(times, pair))
        .map((ofRounds) => `${figure(median(ofRounds))} (${range(ofRounds)})`),
    ]);
    const overAllLogs = [
      '**all four**',
      ...Object.keys(labels).map((contender) => range(Object.values(results).map((times) => median(times[contender])))),
      ...ratios.map((pair) => `**${range(Object.values(results).map((times) => median(ratiosOf(times, pair))))}**`),
    ];
    return `### ${title}\n\n${markdownTable(head, [...rows, overAllLogs])}`;
  });
  return tables.join('\n\n');
}
