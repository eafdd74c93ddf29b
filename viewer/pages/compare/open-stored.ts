import type { CartridgeInfo, ReplayInfo } from '../../../server/protocol/types.ts';
import { api, RequestError } from '../../client/api.ts';
import { cartridgeUrls } from '../../client/cartridge.ts';
import { spawnWorker } from '../../simulation/spawn.ts';
import { formatPlayer } from '../../ui/format.ts';
import { both, Comparison, differentGames, type SideSource, type Workers } from './comparison.ts';

const WORKERS: Workers = {
  simulation: spawnWorker,
  search: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
};

/** Opens two of the server's replays, the second under the cartridge `against` if one is named. */
export async function openStored(
  a: string,
  b: string,
  against: string | null,
): Promise<{ comparison: Comparison; notes: string[] }> {
  const infos = await Promise.all([
    unlessMissing(api().getReplay(a), 'There is no replay at the first of these two links.'),
    unlessMissing(api().getReplay(b), 'There is no replay at the second of these two links.'),
  ]);
  if (infos[0].game !== infos[1].game) throw differentGames(infos[0].gameTitle, infos[1].gameTitle);
  const otherRules = against
    ? await unlessMissing(
        api().getCartridge(against),
        'This server does not have the cartridge that the link compares against.',
      )
    : undefined;
  const cartridges = [ownCartridge(infos[0]), otherRules ?? ownCartridge(infos[1])] as const;
  // One download for one replay, or a live one would come in two lengths.
  const first = api().getReplayFile(a);
  const files = await Promise.all([first, a === b ? first : api().getReplayFile(b)]);
  const sameRules = cartridges[0].hash === cartridges[1].hash;
  const sources = both(infos, (info, index): SideSource => {
    const { hash, version } = cartridges[index];
    const isOwn = hash === info.cartridge?.hash;
    return {
      label: isOwn ? info.title : 'Under other rules',
      detail: sameRules ? formatPlayer(info.playedBy) : `rules ${version} · ${hash.slice(0, 7)}`,
      href: isOwn ? `/r/${info.id}` : undefined,
      urls: cartridgeUrls(cartridges[index], info.gameTitle),
      file: files[index],
      ownRules: isOwn && !info.standIn,
      isLive: info.status === 'recording',
    };
  });
  const notes = infos.flatMap((info, index) => notesOn(info, 'AB'[index]!, index === 1 && Boolean(otherRules)));
  return { comparison: await Comparison.open(sources, WORKERS), notes };
}

function ownCartridge({ cartridge, title, game, version, problem }: ReplayInfo): CartridgeInfo {
  if (cartridge) return cartridge;
  throw new Error(problem ?? `${title} was recorded with ${game} rules ${version}, which this server does not have.`);
}

function notesOn({ standIn, version }: ReplayInfo, name: string, hasOtherRules: boolean): string[] {
  if (!standIn || hasOtherRules) return [];
  return [`The cartridge of ${name} is missing, so another of rules ${version} plays it, perhaps differently.`];
}

async function unlessMissing<Answer>(answer: Promise<Answer>, missing: string): Promise<Answer> {
  try {
    return await answer;
  } catch (error) {
    if (!(error instanceof RequestError && [400, 404].includes(error.status))) throw error;
    throw new Error(`${missing} Check that the whole link was copied; it may also have been deleted.`);
  }
}
