import { quote, RetickError } from '../../engine/base/index.ts';
import { unmatchedPaths } from '../../engine/diff/index.ts';
import { freshGame } from '../cartridges/load.ts';
import type { Pool } from '../pool/pool.ts';
import { cartridgeOf, defineTask, type Task } from '../pool/task.ts';
import type { Playable } from './tasks.ts';

export const unmatchedTask: Task<Playable & { paths: readonly string[] }, string[]> = defineTask(
  import.meta.url,
  'unmatchedTask',
  async ({ cartridge, replay, paths }) => unmatchedPaths({ game: await freshGame(cartridge), replay }, paths),
  { cartridgeOf, load: async () => (await import('./page-tasks.ts')).unmatched },
);

/** A warning for each ignored path that is in none of the runs, and so is probably mistyped. `where` names the runs. */
export async function checkIgnored(
  pool: Pool,
  runs: Iterable<Playable> | AsyncIterable<Playable>,
  ignore: readonly string[] = [],
  where = 'either run',
): Promise<string[]> {
  let paths = ignore;
  if (paths.length === 0) return [];
  for await (const { cartridge, replay } of runs) {
    paths = await pool.run(unmatchedTask, { cartridge, replay, paths }, { game: replay.game }).catch((error) => {
      // The comparison itself reports a run that cannot be played.
      if (error instanceof RetickError) return paths;
      throw error;
    });
    if (paths.length === 0) break;
  }
  return paths.map((path) => {
    const hint = /[,;\s]/.test(path.trim()) ? ' To ignore several paths, give each by itself.' : '';
    return `The ignored path ${quote(path)} matches nothing in ${where}.${hint}`;
  });
}
