// npx tsx tests/bench/netplay.ts rollback     what a rollback costs at 200 SpellLoop enemies
// npx tsx tests/bench/netplay.ts smooth       stalls, filled-in inputs and depths at 100 ms and 1% loss
// npx tsx tests/bench/netplay.ts soak [--matches 1000] [--first 1]     rough four-player matches, each checked
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runInThisContext } from 'node:vm';
import { build } from 'esbuild';
import { presenceOf } from '../../engine/game/index.ts';
import { launchChromium } from '../support/chromium.ts';
import { findFirefox, launchFirefox } from '../support/firefox.ts';
import { playMatch, playRoughMatch } from '../support/matches.ts';
import { figure, median, range } from './speed/figures.ts';
import { crowdedReplay } from './spellloop-logs.ts';

const CROWDED_TICKS = 1200;

const { values: flags, positionals } = parseArgs({
  options: { matches: { type: 'string' }, first: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const seeds = (count: number): number[] =>
  Array.from({ length: Number(flags.matches ?? count) }, (_, index) => Number(flags.first) + index);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

async function rollback(): Promise<void> {
  const entry = fileURLToPath(new URL('netplay-rollback.ts', import.meta.url));
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, globalName: 'bench', write: false });
  const load = (name: string): string => `(() => { /* ${name} */ ${outputFiles[0].text}; return bench; })()`;
  const script = `${load('rolled')}.measure(${JSON.stringify(crowdedReplay(CROWDED_TICKS))}, ${load('straight')}.start)`;
  const report = (runtime: string, rounds): void => {
    const ratios = rounds.map(({ rolled, straight }) => rolled / straight);
    const [rolled, straight] = ['rolled', 'straight'].map((side) => figure(median(rounds.map((round) => round[side]))));
    console.log(
      `${runtime}: a rollback ${rolled} µs ÷ straight on ${straight} µs = ${figure(median(ratios))} (${range(ratios)})`,
    );
  };
  // Only an isolated page has a clock that is fine enough.
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  const site = createServer((_, response) =>
    response.writeHead(200, { ...headers, 'content-type': 'text/html' }).end(),
  );
  await once(site.listen(0, '127.0.0.1').unref(), 'listening');
  const browsers = { Chromium: launchChromium, ...(findFirefox() && { Firefox: () => launchFirefox(tmpdir()) }) };
  for (const [name, launch] of Object.entries(browsers)) {
    const browser = await launch();
    try {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/`);
      report(name, await page.evaluate(script));
    } finally {
      await browser.close();
    }
  }
  report(`Node ${process.versions.node}`, runInThisContext(script));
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
