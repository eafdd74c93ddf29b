import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeReplay, type Replay, record, seal } from '../../../engine/index.ts';
import { hashValue } from '../../../engine/numbers/hash.ts';
import { Playback } from '../../../engine/run/playback.ts';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import { loadGame } from '../../../server/cartridges/load.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { crowdedReplay, wholeRunReplay } from '../spellloop-logs.ts';

const MINUTE_TICKS = 3600;

export interface Log {
  rules: string;
  log: string;
  ticks: number;
  /** Of the last world, which every contender must reach. */
  worldHash: number;
}

function write(folder: string, name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function open(folder: string, id: string) {
  const cartridge = await buildCartridge(id);
  const [game, rules] = [loadGame(cartridge), write(folder, `${id}.js`, cartridge.rules)];
  const keep = (name: string, replay: Replay): Log => ({
    rules,
    log: write(folder, `${name}.retick`, encodeReplay(replay)),
    ticks: replay.ticks,
    worldHash: hashValue(Playback.start(game, replay).runTo(replay.ticks).simulation.world),
  });
  const botMinute = () =>
    keep(id, record(game, { seed: 1, ticks: MINUTE_TICKS, bot: 'skilled', checkEveryTick: false }).replay);
  return { game, keep, botMinute };
}

/** Short, so that the slowest contender can play every tick of them in every round. */
export async function writeRaceLogs(folder: string): Promise<Record<string, Log>> {
  const [digdug, spellloop, garden] = await Promise.all(
    ['digdug', 'spellloop', 'garden'].map((id) => open(folder, id)),
  );
  return {
    'Dig Dug': digdug.botMinute(),
    Garden: garden.botMinute(),
    SpellLoop: spellloop.botMinute(),
    'SpellLoop, 200 enemies': spellloop.keep('crowded', crowdedReplay(MINUTE_TICKS / 3)),
  };
}

export async function writeLongLogs(folder: string) {
  const spellloop = await open(folder, 'spellloop');
  const long = crowdedReplay(30 * MINUTE_TICKS);
  const partingTick = long.ticks - 300;
  const inputs = [
    ...long.inputs.filter(({ tick }) => tick < partingTick),
    { tick: partingTick, player: 0, held: ['left'] },
    { tick: partingTick + 30, player: 0, held: ['right'] },
  ];
  const patched = write(
    folder,
    'patched.ts',
    `import { defineGame } from 'retick';
    import game from ${JSON.stringify(join(PACKAGE_ROOT, 'machines/spellloop/game.ts'))};
    export default defineGame({ ...game, tick(world, context) {
      game.tick(world, context);
      if (context.tick === ${partingTick}) world.player.x += 1;
    } });`,
  );
  return {
    short: spellloop.keep('crowded-short', crowdedReplay(3 * MINUTE_TICKS)),
    long: {
      ...spellloop.keep('crowded-long', long),
      otherLog: write(
        folder,
        'parting.retick',
        encodeReplay(seal(spellloop.game, { ...long, inputs }, { checkEveryTick: false }).replay),
      ),
      otherRules: write(folder, 'patched.js', (await buildCartridge(patched)).rules),
    },
    wholeRun: spellloop.keep('whole-run', wholeRunReplay(20)),
  };
}
