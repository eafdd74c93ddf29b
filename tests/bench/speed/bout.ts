// One contender on one log, in a process of its own. Each message asks it to play for some time, and gets the figures.
import { hashValue } from '../../../engine/numbers/hash.ts';
import { type Bout, CONTENDERS } from './contenders.ts';
import { median } from './figures.ts';

const CLOCKS = {
  wall: () => performance.now(),
  processor() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
};

const bout: Bout = JSON.parse(process.argv[2]);
const work = CONTENDERS[bout.contender](bout);

process.on('message', ({ clock, milliseconds }) => {
  const now = CLOCKS[clock];
  const times: number[] = [];
  let result: ReturnType<typeof work>;
  const began = now();
  let elapsed = 0;
  while (elapsed < milliseconds) {
    result = work();
    times.push(now() - began - elapsed);
    elapsed += times.at(-1);
  }
  const { world, ...details } = result ?? {};
  if (world && hashValue(world) !== bout.worldHash) throw new Error(`${bout.contender} played ${bout.log} wrongly.`);
  process.send({
    ...details,
    milliseconds: median(times),
    meanMilliseconds: elapsed / times.length,
    firstMilliseconds: times[0],
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
  });
});
