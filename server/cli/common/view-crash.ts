import type { Script } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { viewBuildOf } from '../../cartridges/view-build.ts';
import type { ReplayInfo } from '../../protocol/types.ts';
import { reportedIn } from '../../tools/crashes/crash.ts';

/**
 * The crash of its view that a replay holds, if any. The author's file and line need the very build that crashed:
 * the given cartridge's, or one that the store in `data` has kept.
 */
export async function viewCrashOf(replay: Script, data: string, given?: Cartridge): Promise<ReplayInfo['viewCrash']> {
  const thrown = reportedIn(replay).filter(({ kind }) => kind === 'view');
  if (!thrown[0]) return undefined;
  const { game, version = 0, cartridge: hash = '' } = replay;
  const id = thrown[0].view;
  const built = given && viewBuildOf(given);
  const stored = async () => (await import('../../service/store/sqlite.ts')).storedView(data, hash, id!);
  const view = id === undefined ? undefined : built?.id === id ? built : await stored();
  const { locateCrashes } = await import('../../tools/crashes/locate.ts');
  const cartridge = { hash, game, version, rules: '', view: null, sourceMap: null };
  const { tick, message, place } = locateCrashes({ cartridge, view, thrown })[0]!;
  return { tick, message, place };
}
