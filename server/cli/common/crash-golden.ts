import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { quote, RetickError } from '../../../engine/base/index.ts';
import { decodeReplay } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { readOrigin } from '../../cartridges/frozen.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { crashedCode } from '../../service/crashes/trial.ts';
import type { JobContext } from '../../service/jobs/job.ts';
import type { LocalCartridge } from '../../tools/build/build.ts';
import { entryOf } from '../../tools/crashes/code-file.ts';
import { addCrashGolden } from '../../tools/goldens/crash.ts';
import type { Golden } from '../../tools/goldens/folder.ts';
import { sourceInFolder } from '../../tools/goldens/source.ts';

export interface GoldenOptions {
  readonly data: string;
  readonly dir?: string;
  readonly name?: string;
}

/** Makes a group's example a golden. Without `today`, it names the source that the game was last built from. */
export async function keepCrash(
  { store, pool }: JobContext,
  group: string,
  today: LocalCartridge | undefined,
  { data, dir = 'replays', name = `crash-${group.slice(0, 8)}` }: GoldenOptions,
): Promise<Golden> {
  const [found] = await store.crashes.listGroups({ seesAll: true, owners: [], group });
  const [row, file] = found
    ? await Promise.all([store.replays.get(found.replay), store.chunks.file(found.replay)])
    : [];
  if (!found || !row || !file)
    throw new RetickError('bad_usage', `The store has no crash group ${quote(group)}. List them with: retick crashes`);
  const { game, kind, tick, message } = found;
  if (today && today.game !== game)
    throw new RetickError('wrong_game', `That is a crash of ${game}, not of ${today.game}.`);
  const source =
    today?.source ??
    (await sourceInFolder(dir, game, data)) ??
    (await builtFrom(await store.cartridges.ofGame(game), data));
  const example = {
    replay: decodeReplay(file).replay,
    crash: { kind, tick, message },
    outcome: JSON.parse(row.outcome ?? 'null'),
    cartridge: { ...(await crashedCode(store, row.cartridge, found)), source },
  };
  return addCrashGolden(pool, example, { dir, name });
}

/** The source of the newest of these whose source is on this machine. */
async function builtFrom(cartridges: readonly Cartridge[], data: string): Promise<string | undefined> {
  for (const cartridge of cartridges) {
    if (SHIPPED_GAMES.includes(cartridge.game)) return cartridge.game;
    const { source = entryOf(JSON.parse(cartridge.sourceMap ?? 'null') ?? undefined) } = await readOrigin(
      join(data, 'cartridges'),
      cartridge,
    );
    if (source && existsSync(source)) return source;
  }
  return undefined;
}
