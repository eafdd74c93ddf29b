import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeReplay, record, seal } from '../../engine/index.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { toyGame } from './toy-game.ts';

/** A copy of SpellLoop in which one boss has one more hit point. */
export function strengthenBoss(folder: string, boss: string): string {
  const game = join(folder, 'patched');
  cpSync(join(PACKAGE_ROOT, 'machines/spellloop'), game, { recursive: true });
  const file = join(game, 'data/enemies.ts');
  const source = readFileSync(file, 'utf8');
  const patched = source.replace(
    new RegExp(`(${boss}: species\\(0, \\[)(\\d+)`),
    (_, lead, hp) => lead + (Number(hp) + 1),
  );
  if (patched === source) throw new Error(`${file} no longer gives the hit points of ${boss} where this looks.`);
  writeFileSync(file, patched);
  return game;
}

/**
 * Two versions of a toy. Under the new one, `right` differs in state only, `jump` in behaviour, and `left` crashes.
 * With HOLD in its environment, the new one never returns from a run that is idle for 150 ticks.
 */
export const TOYS = {
  'old.ts': toyGame({}),
  'new.ts': toyGame({
    rule: `if (pressed[0].right) world.stock.pear += 1;
    if (pressed[0].jump) arguments[1].emit({ type: 'jumped' });
    if (inputs[0].left) throw new Error('no way left at ' + tick);
    while (tick === 150 && world.x === 0 && globalThis.process?.env.HOLD);`,
  }),
};

/** Makes the files of runs, recorded with the code at this path. */
export async function recorderOf(path: string) {
  const cartridge = await buildCartridge(path);
  const game = loadGame(cartridge);
  let seed = 0;
  return {
    cartridge,
    /** Holds one button from a tick on, or none. */
    typed(ticks: number, button?: string, tick = 1): Uint8Array {
      const inputs = button ? [{ tick, player: 0, held: [button] }] : [];
      const script = { game: game.id, seed: ++seed, setup: {}, ticks, inputs, commands: [] };
      return encodeReplay(seal(game, script, { cartridge: cartridge.hash }).replay);
    },
    byBot(options: Partial<Parameters<typeof record>[1]>): Uint8Array {
      const usual = { seed: ++seed, ticks: 100, bot: 'random', cartridge: cartridge.hash, checkEveryTick: false };
      return encodeReplay(record(game, { ...usual, ...options }).replay);
    },
  };
}
