// A step of the build. A replay's id is a hash of its file, so a picture that is already there is still right.
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFileSafely } from '../base/files.ts';
import { findFrozen, SHIPPED_REPLAYS } from '../cartridges/frozen.ts';
import { pictureTask } from '../service/replays/picture-task.ts';
import { listShowcase } from '../service/replays/showcase.ts';
import { pictureName, SHOWCASE_PICTURES } from '../service/replays/showcase-pictures.ts';
import { tellingTickTask } from '../service/replays/telling-moment.ts';

await mkdir(SHOWCASE_PICTURES, { recursive: true });
const unused = new Set(await readdir(SHOWCASE_PICTURES));
for (const { id, bytes, replay } of await listShowcase()) {
  if (unused.delete(pictureName(id))) continue;
  const cartridge = await findFrozen(join(SHIPPED_REPLAYS, 'cartridges'), { ...replay, hash: replay.cartridge ?? '' });
  if (!cartridge?.view) continue;
  const input = { cartridge, file: bytes };
  const png = await pictureTask.run({ ...input, tick: await tellingTickTask.run(input) });
  await writeFileSafely(join(SHOWCASE_PICTURES, pictureName(id)), png);
}
for (const name of unused) await rm(join(SHOWCASE_PICTURES, name));
