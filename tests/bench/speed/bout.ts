// One contender on one log, in a process of its own. Prints one JSON value.
import { hashValue } from '../../../engine/values/hash.ts';
import { type Bout, CONTENDERS } from './contenders.ts';

const SHORTEST_MILLISECONDS = 2500;

const bout: Bout = JSON.parse(process.argv[2]);
const work = CONTENDERS[bout.contender](bout);
const times: number[] = [];
let result: ReturnType<typeof work>;
for (const began = performance.now(); performance.now() - began < SHORTEST_MILLISECONDS; ) {
  const start = performance.now();
  result = work();
  times.push(performance.now() - start);
}
const { world, ...details } = result ?? {};
console.log(
  JSON.stringify({
    ...details,
    milliseconds: times.sort((a, b) => a - b)[Math.floor((times.length - 1) / 2)],
    fastestMilliseconds: times[0],
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    worldHash: world && hashValue(world),
  }),
);
