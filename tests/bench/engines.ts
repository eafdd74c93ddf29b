// What engine 2 costs beside engine 1, on the same logs: npx tsx tests/bench/engines.ts [--json]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { encodeReplay, readReplay, seal, verify } from 'retick';
import { SHIPPED_REPLAYS } from '../../server/cartridges/frozen.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { median } from './speed/figures.ts';
import { crowdedReplay } from './spellloop-logs.ts';

const ROUNDS = 15;
const MIN_TURN_MILLISECONDS = 100;
const MAX_TICKS = 18_000;

const { values } = parseArgs({ options: { json: { type: 'boolean' } } });
const golden = (name: string) => readReplay(readFileSync(join(SHIPPED_REPLAYS, `${name}.retick`))).replay;
const LOGS = {
  'Dig Dug': golden('digdug/victory'),
  Garden: golden('garden/victory'),
  SpellLoop: golden('spellloop/four-bosses'),
  'SpellLoop, 200 enemies': crowdedReplay(1800),
};

/** CPU time, since the machine may be busy with other work. */
function millisecondsOf(work: () => void): number {
  const began = process.cpuUsage();
  for (let runs = 1; ; runs++) {
    work();
    const { user, system } = process.cpuUsage(began);
    if (user + system >= MIN_TURN_MILLISECONDS * 1000) return (user + system) / 1000 / runs;
  }
}

/** The two take turns, and swap places in each round. The first round only warms up. */
function ratioOf(one: () => void, two: () => void): string {
  const ratios = Array.from({ length: ROUNDS + 1 }, (_, round) => {
    const [first, second] = (round % 2 ? [one, two] : [two, one]).map(millisecondsOf);
    return round % 2 ? second / first : first / second;
  }).slice(1);
  return `${median(ratios).toFixed(2)} (${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)})`;
}

const rows = [];
for (const [log, { checkpoints, ending, ...whole }] of Object.entries(LOGS)) {
  const cartridge = await buildCartridge(whole.game);
  const [one, two] = [1, 2].map((engine) => {
    const game = loadGame(cartridge);
    const script = { ...whole, engine, ticks: Math.min(whole.ticks, MAX_TICKS) };
    const file = encodeReplay(seal(game, script, { checkEveryTick: false }).replay);
    const play = (replay) => {
      if (!verify(game, replay).ok) throw new Error(`${log} does not verify under engine ${engine}.`);
    };
    return { file, replay: () => play(readReplay(file).replay), script: () => play(script) };
  });
  rows.push({
    log,
    'verify, engine 2 ÷ 1': ratioOf(one.replay, two.replay),
    'file size': (two.file.length / one.file.length).toFixed(3),
    'verify of a script': ratioOf(one.script, two.script),
  });
}

if (values.json) console.log(JSON.stringify(rows));
else console.table(rows);
