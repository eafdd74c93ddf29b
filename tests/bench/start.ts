// How long the command line takes to start. Run `npm run build` first.
//   npx tsx tests/bench/start.ts
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { SHIPPED_REPLAYS } from '../../server/cartridges/frozen.ts';
import { markdownTable, median, ROUNDS, spread } from './speed/figures.ts';

const STARTS_A_ROUND = 9;
const BIN = join(SHIPPED_REPLAYS, '../dist/server/cli/main.js');
const FILE = join(SHIPPED_REPLAYS, 'digdug/death-by-fire.retick');
const COMMANDS = { bare: ['-e', '0'], 'retick --help': [BIN, '--help'], 'retick inspect FILE': [BIN, 'inspect', FILE] };

function time(args: string[]): number {
  const began = performance.now();
  // Reading these would add the same time to every command, and flatter the ratio.
  execFileSync(process.execPath, args, { env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined } });
  return performance.now() - began;
}

const rounds = Array.from({ length: ROUNDS }, () => {
  const starts = Array.from({ length: STARTS_A_ROUND }, () => Object.values(COMMANDS).map(time));
  return starts[0].map((_, command) => median(starts.map((times) => times[command])));
});
const rows = Object.keys(COMMANDS).map((name, command) => [
  name,
  spread(rounds.map((times) => times[command])),
  spread(rounds.map((times) => times[command] / times[0])),
]);
console.log(markdownTable(['', 'ms', '÷ `node -e 0`'], rows));
