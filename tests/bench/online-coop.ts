// Two real browsers play co-op over a slow line, through a reload and a killed server. Run `npm run build` first.
//   npx tsx tests/bench/online-coop.ts [--seconds 300] [--screenshots FOLDER]

import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { playCoop } from '../support/online-coop.ts';

const { values: flags } = parseArgs({
  options: { seconds: { type: 'string', default: '300' }, screenshots: { type: 'string' } },
});

const RELOADS = 5;

const run = await playCoop(Number(flags.seconds), RELOADS, async (stage, pages) => {
  if (!flags.screenshots) return;
  for (const [index, page] of pages.entries())
    await page.screenshot({ path: join(flags.screenshots, `${stage}-${index + 1}.png`) });
});
console.log(`Reloaded from tick ${run.reloadTick} on, and playing again after ${run.backMilliseconds.join(', ')} ms (target: 2,000).
The server had stored ${run.storedTicks} ticks before it was killed, and ${run.keptTicks} after.
The replay is ${run.info.status}, with ${run.info.ticks} ticks and the score ${run.info.outcome?.score}.
The players saw: ${JSON.stringify(run.seen)}
Before the reload: ${JSON.stringify(run.stats)}
Errors in the pages: ${run.faults.length}`);
