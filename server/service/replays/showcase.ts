import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Replay } from '../../../engine/replay/index.ts';
import { SHIPPED_REPLAYS } from '../../cartridges/frozen.ts';
import { listGoldens, readGolden } from '../../tools/goldens/folder.ts';
import type { Service } from './context.ts';
import { admit } from './intake.ts';
import { describeFile } from './read-tasks.ts';

/** Puts the replays that ship with the games into the store, and gives their ids, which are the same on every server. */
export async function stockShowcase(service: Service): Promise<string[]> {
  const ids: string[] = [];
  for (const { id, title, bytes, replay } of await listShowcase()) {
    if (await service.store.replays.wasDeleted(id)) continue;
    try {
      const arrival = { id, owner: null, sealed: 1, shipped: 1, title } as const;
      await admit(service, describeFile(replay, bytes, false), arrival, service.readers);
      if ((await service.store.replays.get(id))?.shipped) ids.push(id);
    } catch (error) {
      if (!(error instanceof RetickError)) throw error;
      service.log.warn(`The shipped replay "${title}" is left out: ${messageOf(error)}`);
    }
  }
  return ids;
}

export interface ShowcaseReplay {
  readonly id: string;
  readonly game: string;
  readonly name: string;
  readonly title: string;
  /** The `.retick` file. Its cartridge is frozen in the folder's `cartridges`. */
  readonly bytes: Uint8Array;
  readonly replay: Replay;
}

/** The goldens that were added with `--showcase`, for the first page. A broken one is left to `golden test`. */
export async function listShowcase(dir: string = SHIPPED_REPLAYS): Promise<ShowcaseReplay[]> {
  const showcase: ShowcaseReplay[] = [];
  for (const place of listGoldens(dir)) {
    const golden = await readGolden(place).catch(() => undefined);
    if (!golden?.summary.showcase) continue;
    const { game, name, summary, replay, replayFile } = golden;
    const [title, bytes] = [summary.title ?? name, await readFile(replayFile)];
    const id = createHash('sha256').update(title).update(bytes).digest().subarray(0, 16).toString('base64url');
    showcase.push({ id, game, name, title, bytes, replay });
  }
  return showcase;
}
