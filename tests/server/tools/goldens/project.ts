import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { record } from 'retick';
import type { Script } from '../../../../engine/replay/types.ts';
import { loadGame } from '../../../../server/cartridges/load.ts';
import { Pool } from '../../../../server/pool/pool.ts';
import { buildOnce } from '../../../../server/tools/build/build.ts';
import { type AddOptions, addGolden } from '../../../../server/tools/goldens/add.ts';
import { selectGoldens } from '../../../../server/tools/goldens/folder.ts';
import { runGolden } from '../../../../server/tools/goldens/runner.ts';
import { updateGoldens } from '../../../../server/tools/goldens/update.ts';
import { scratchFolder, writeFiles } from '../../../support/cli.ts';

// Several test files share it. It needs no closing, since an idle process ends by itself.
export const pool = new Pool({ threads: 1 });

/** A game whose code can be edited, with a golden folder beside it. */
export function project(sourceFile: string) {
  const folder = scratchFolder();
  const dir = join(folder, 'replays');
  const original = readFileSync(sourceFile, 'utf8');
  let edits = 0;
  let game = '';

  /** Each edit starts from the original, in a folder of its own, because a game is built once for each path. */
  const edit = (...replacements: [string, string][]) => {
    const source = replacements.reduce((text, [from, to]) => {
      if (!text.includes(from)) throw new Error(`${sourceFile} has no ${from}`);
      return text.replace(from, to);
    }, original);
    game = join(folder, `edit-${edits++}`, 'game.ts');
    writeFiles(join(game, '..'), { 'game.ts': source });
  };
  edit();
  const run = (ignore: string[] = [], name = 'run') =>
    runGolden(pool, selectGoldens(dir, undefined, [name])[0]!, { game, ignore });

  return {
    dir,
    edit,
    async add(options: Partial<AddOptions> & { seed?: number; ticks?: number; script?: Script } = {}) {
      const { seed = 7, ticks = 600 } = options;
      const cartridge = await buildOnce(game);
      const script = options.script ?? record(loadGame(cartridge), { seed, ticks, bot: 'random' }).replay;
      return addGolden(pool, script, cartridge, { dir, name: 'run', ...options });
    },
    run,
    test: async (ignore?: string[], name?: string) => (await run(ignore, name)).result,
    update: (unreleased = false, names: string[] = []) =>
      updateGoldens(pool, selectGoldens(dir, undefined, names), { game, unreleased }),
  };
}
