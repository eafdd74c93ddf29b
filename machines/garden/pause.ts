import { PAUSE_AGAIN_TICKS } from './data/party.ts';
import { present } from './party.ts';
import { buttonsOf } from './taps.ts';
import type { Context, World } from './world.ts';

/** Returns true if somebody paused. */
export function checkPause(world: World, { pressed, machines }: Context): boolean {
  const pauser = world.players.find(
    ({ seat, away, pauseReadyAt }) => pressed[seat]!.pause && !away && world.clock >= pauseReadyAt,
  );
  if (!pauser) return false;
  world.pausedBy = pauser.seat;
  machines.send('scene', 'PAUSE');
  return true;
}

/** Anyone may end a pause, and whoever was overruled must wait to pause again. So nobody can hold up the others. */
export function checkResume(world: World, context: Context): void {
  const { pressed, machines } = context;
  const resumer = present(world).find((player) => pressed[player.seat]!.pause || buttonsOf(context, player).confirm);
  if (!resumer) return;
  if (resumer.seat !== world.pausedBy) world.players[world.pausedBy]!.pauseReadyAt = world.clock + PAUSE_AGAIN_TICKS;
  machines.send('scene', pressed[resumer.seat]!.pause ? 'PAUSE' : 'CONFIRM');
}
