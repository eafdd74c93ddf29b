export const RACERS = ['limit', 'verify', 'immer', 'boardgame.io'];
export const RACED_LOGS = ['digdug', 'garden', 'spellloop', 'crowded'];

export const TARGET_BOUTS = [
  ['wholeRun', 'verify'],
  ['crowdedShort', 'verify'],
  ['crowdedShort', 'cores 0'],
  ['crowdedShort', 'cores 0,1'],
  ['crowdedShort', 'cores 0 1'],
  ['crowdedLong', 'limit'],
  ['crowdedLong', 'verify'],
  ['crowdedLong', 'index'],
  ['crowdedLong', 'seek'],
  ['crowdedLong', 'diff of two logs'],
  ['crowdedLong', 'diff of two cartridges'],
];

const REAL_MILLISECONDS_A_TICK = 1000 / 60;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((values.length - 1) / 2)] + sorted[Math.floor(values.length / 2)]) / 2;
}

/** Each target whose bouts were run. A ratio is taken within each round, where the two sides ran close in time. */
export function judge(rounds) {
  const ofRounds = rounds.map(ratiosOf);
  return ofRounds[0].map(({ what, target, holds }, index) => {
    const ratios = ofRounds.map((round) => round[index].ratio);
    const ratio = median(ratios);
    return { what, ratio, lowest: Math.min(...ratios), highest: Math.max(...ratios), target, met: holds?.(ratio) };
  });
}

function ratiosOf({ crowded = {}, crowdedShort: short = {}, crowdedLong: long = {}, wholeRun = {} }) {
  const over = (a, b, figure = 'milliseconds') => a?.[figure] / b?.[figure];
  const atMost = (what, ratio, most) => ({ what, ratio, target: `<= ${most}`, holds: (found) => found <= most });
  const atLeast = (what, ratio, least) => ({ what, ratio, target: `>= ${least}`, holds: (found) => found >= least });
  const realTime = (bout, figure = 'milliseconds') => (bout?.ticks * REAL_MILLISECONDS_A_TICK) / bout?.[figure];
  return [
    atMost('verify / limit, 1 minute', over(crowded.verify, crowded.limit), 1.25),
    atMost('verify / limit, 30 minutes', over(long.verify, long.limit), 1.25),
    atLeast('immer / verify', over(crowded.immer, crowded.verify), 25),
    atLeast('boardgame.io / verify', over(crowded['boardgame.io'], crowded.verify), 75),
    atLeast('real time / verify', realTime(long.verify), 500),
    { what: 'real time / verify, first pass', ratio: realTime(long.verify, 'firstMilliseconds') },
    atLeast('real time / verify, whole run', realTime(wholeRun.verify), 1000),
    atMost('index / limit', over(long.index, long.limit), 1.5),
    atLeast('from the start / seek, p95', long.seek?.fromStartMilliseconds / long.seek?.seekMilliseconds, 200),
    atMost('diff of two logs / verify', over(long['diff of two logs'], long.verify), 1.5),
    atMost('diff of two cartridges / verify', over(long['diff of two cartridges'], long.verify), 8),
    atLeast('one core / two cores', over(short['cores 0'], short['cores 0,1']), 1.7),
    { what: 'one core / two separate processes', ratio: over(short['cores 0'], short['cores 0 1']) },
    atMost('30 minutes / 3 minutes, time', over(long.verify, short.verify), 11),
    atMost('30 minutes / 3 minutes, peak memory', over(long.verify, short.verify, 'peakMegabytes'), 1.2),
  ].filter(({ ratio }) => !Number.isNaN(ratio));
}
