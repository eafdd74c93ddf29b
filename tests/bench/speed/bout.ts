// One contender on one log, in a process of its own. Prints one JSON value.
import { hashValue } from '../../../engine/numbers/hash.ts';
import { type Bout, CONTENDERS } from './contenders.ts';
import { median } from './targets.ts';

/** The compiler takes about this long to finish with a game's rules, and shares the cores meanwhile. */
const WARM_UP_MILLISECONDS = 2500;
const TIMED_MILLISECONDS = 3000;

const bout: Bout = JSON.parse(process.argv[2]);
const work = CONTENDERS[bout.contender](bout);
let result: ReturnType<typeof work>;

function repeatFor(milliseconds: number): number[] {
  const times: number[] = [];
  for (const began = performance.now(); performance.now() - began < milliseconds; ) {
    const start = performance.now();
    result = work();
    times.push(performance.now() - start);
  }
  return times;
}

const [firstMilliseconds] = repeatFor(WARM_UP_MILLISECONDS);
const times = repeatFor(TIMED_MILLISECONDS);
const { world, ...details } = result ?? {};
console.log(
  JSON.stringify({
    ...details,
    milliseconds: median(times),
    firstMilliseconds,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    worldHash: world && hashValue(world),
  }),
);
