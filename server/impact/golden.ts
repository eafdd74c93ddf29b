import { quote, RetickError } from '../../engine/errors.ts';
import { decodeReplay } from '../../engine/replay/decode.ts';
import { digestOf } from '../../engine/replay/digest.ts';
import type { LocalCartridge } from '../cli/cartridges.ts';
import { addGolden } from '../goldens/add.ts';
import type { Golden } from '../goldens/folder.ts';
import type { JobContext } from '../jobs/job.ts';

/**
 * Makes a stored replay a golden of the cartridge that it was played with, so that `golden test` fails under
 * `today` until the change is undone or accepted.
 */
export async function keepAsGolden(
  { store, pool }: Pick<JobContext, 'store' | 'pool'>,
  id: string,
  today: LocalCartridge,
  { dir, name }: { readonly dir: string; readonly name?: string | undefined },
): Promise<Golden> {
  const [row, file] = await Promise.all([store.replays.get(id), store.chunks.file(id)]);
  if (!row || !file) throw new RetickError('bad_usage', `The store has no replay ${quote(id)}.`);
  if (row.game !== today.game)
    throw new RetickError('wrong_game', `That is a replay of ${row.game}, not of ${today.game}.`);
  const { replay } = decodeReplay(file);
  const cartridge = { ...(await store.cartridges.get(row.cartridge))!, source: today.source };
  // Named by its digest, because the id is its private link and a golden is committed.
  return addGolden(pool, replay, cartridge, { dir, name: name ?? `impact-${digestOf(replay).slice(0, 8)}` });
}
