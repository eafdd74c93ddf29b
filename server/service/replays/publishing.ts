import { createHash } from 'node:crypto';
import { RetickError } from '../../../engine/base/index.ts';
import { BUNDLE_PREFIX, type Cartridge } from '../../cartridges/cartridge.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import type { Publication, SentCartridge } from '../../protocol/types.ts';
import { outlineOf } from '../../tools/build/outline.ts';
import type { Service } from './context.ts';
import { Refusal } from './refusal.ts';
import { queueVerification } from './verification.ts';

/** Checks a cartridge, offers its game on every server of the store, and verifies the runs that waited for it. */
export async function publish(
  service: Service,
  { site, ...cartridge }: SentCartridge,
): Promise<Omit<Publication, 'url'>> {
  const { catalog, store, readers, log } = service;
  const { hash, game, version } = cartridge;
  needIntact(cartridge);
  const offered = (await catalog.list()).find(({ id }) => id === game);
  const facts = { game, version, cartridge: hash };
  if (SHIPPED_GAMES.includes(game)) {
    if (offered?.cartridge.hash === hash) return { ...facts, changed: false, waiting: 0 };
    throw new Refusal(
      409,
      'shipped_game',
      `${game} is the id of a game that ships with Retick. Give yours another id.`,
    );
  }
  const outline = await outlineOf(readers, cartridge);
  if (outline.id !== game || outline.version !== version) {
    const actual = `${outline.id} rules ${outline.version}`;
    throw new RetickError(
      'bad_game',
      `This cartridge was sent as ${game} rules ${version}, but its code is ${actual}.`,
    );
  }
  const viewOf = async () => (await store.cartridges.describe([hash])).get(hash)?.view_hash;
  const [earlierView, waiting] = await Promise.all([viewOf(), store.replays.awaiting(cartridge)]);
  const misfit = await catalog.keep(cartridge, outline.title);
  if (site) await store.views.putSite(game, site);
  await store.cartridges.publish(cartridge, outline.description);
  // Once more, for a run that arrived while the cartridge was being stored.
  const late = await store.replays.awaiting(cartridge);
  await store.cartridges.adopt(cartridge);
  for (const replay of [...waiting, ...late]) await queueVerification(service, replay);
  log.info({ ...facts, waiting: waiting.length }, 'published');
  return {
    ...facts,
    changed: offered?.cartridge.hash !== hash || earlierView !== (await viewOf()),
    waiting: waiting.length + late.length,
    notice:
      misfit && `The server keeps the view that it had for these rules, since the new one does not fit. ${misfit}`,
  };
}

function needIntact({ hash, rules, view }: Cartridge): void {
  const actual = createHash('sha256').update(rules).digest('hex');
  if (actual !== hash) {
    const hashes = `it was sent as ${hash.slice(0, 12)}, but its content hashes to ${actual.slice(0, 12)}`;
    throw new Refusal(400, 'wrong_hash', `This cartridge changed on its way: ${hashes}. Publish it again.`);
  }
  if ([rules, view].some((code) => code !== null && !code.startsWith(BUNDLE_PREFIX)))
    throw new RetickError('bad_game', 'This is not a cartridge that Retick built. Send it with: retick publish');
}
