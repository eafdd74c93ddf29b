import { createHash } from 'node:crypto';
import { messageOf, RetickError } from '../../engine/errors.ts';
import { listShowcase } from '../goldens/showcase.ts';
import { admit } from './intake.ts';
import { describeFile } from './read-tasks.ts';
import type { Service } from './service.ts';

/** Puts the replays that ship with the games into the store, and gives their ids, which are the same on every server. */
export async function stockShowcase(service: Service): Promise<string[]> {
  const ids: string[] = [];
  for (const { title, bytes, replay } of await listShowcase()) {
    const id = createHash('sha256').update(title).update(bytes).digest().subarray(0, 16).toString('base64url');
    if (await service.store.replays.wasDeleted(id)) continue;
    try {
      await admit(service, describeFile(replay, bytes, false), { id, owner: null, sealed: 1, shipped: 1, title });
      if ((await service.store.replays.get(id))?.shipped) ids.push(id);
    } catch (error) {
      if (!(error instanceof RetickError)) throw error;
      service.log.warn(`The shipped replay "${title}" is left out: ${messageOf(error)}`);
    }
  }
  return ids;
}
