import { messageOf } from '../../engine/base/index.ts';
import type { Game } from '../../engine/game/index.ts';
import { isSealed, type Script } from '../../engine/replay/index.ts';
import { Playback, type Verdict } from '../../engine/run/index.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { freshGame } from '../cartridges/load.ts';

const MAX_COMPARED_TICKS = 36_000;

/**
 * Says so if a game keeps state in its modules. It shows when `used`, which has just played the replay, plays it
 * otherwise than fresh loads do. The comparison runs to the desync, or else for one second.
 */
export async function findModuleState(
  cartridge: Cartridge,
  used: Game,
  replay: Script,
  { ok, desync, ticks }: Verdict,
): Promise<string | undefined> {
  if (!isSealed(replay) || !(ok || desync)) return undefined;
  const tick = Math.min(desync?.tick ?? used.tickRate, ticks, MAX_COMPARED_TICKS);
  const again = checkpointAt(used, replay, tick);
  if (ok && replay.checkpoints.includes(again as number)) return undefined;
  const first = checkpointAt(await freshGame(cartridge), replay, tick);
  if (again === first) return undefined;

  const specimens = new (await import('./doctor/specimen.ts')).Specimens(cartridge);
  const specimen = await specimens.load();
  // If two fresh loads disagree as well, the cause is another, such as Math.random.
  if (checkpointAt(specimen.game, replay, tick) !== first) return undefined;
  const changed = await specimens.changedVariables(specimen);
  const where = changed.length > 0 ? `, in ${changed.map(({ name, place }) => `${name} (${place})`).join(', ')}` : '';
  return `${cartridge.game} keeps module state${where}, so a run depends on the runs before it. Keep that in the world.`;
}

/** Gives a fault's message in place of a hash. */
function checkpointAt(game: Game, replay: Script, tick: number): number | string {
  try {
    return Playback.start(game, replay).once((playback) => playback.runTo(tick).simulation.checkpoint());
  } catch (error) {
    return messageOf(error);
  }
}
