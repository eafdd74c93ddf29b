// Who is playing, and whom the garden can see.
import { distance, type Point } from 'retick/kit';
import { PER_PARTNER } from './data/party.ts';
import type { Pest, Player, World } from './world.ts';

export function isCoop({ players }: Pick<World, 'players'>): boolean {
  return players.length > 1;
}

/** Only a standing gardener moves, strikes, is hunted and can be hurt. */
export function isStanding({ away, hearts }: Player): boolean {
  return !away && hearts > 0;
}

export function standing({ players }: World): Player[] {
  return players.filter(isStanding);
}

export function present({ players }: World): Player[] {
  return players.filter(({ away }) => !away);
}

/** The nearest standing gardener. With nobody standing, the run is ending, and any will do. */
export function nearestPlayer(world: World, place: Point): Player {
  let nearest = world.players[0]!;
  for (const player of world.players) {
    const isBetter = !isStanding(nearest) || distance(player, place) < distance(nearest, place);
    if (isStanding(player) && isBetter) nearest = player;
  }
  return nearest;
}

export function targetOf(world: World, pest: Pest): Player {
  return world.players[pest.target]!;
}

/** 1 for a lone gardener. It counts those who are here now, so a fight eases when one leaves. */
export function partyFactor(world: World, of: keyof typeof PER_PARTNER): number {
  return 1 + PER_PARTNER[of] * Math.max(0, present(world).length - 1);
}

/** In co-op, an event says whom it is about. */
export function whose(world: World, { seat }: Player): { player?: number } {
  return isCoop(world) ? { player: seat } : {};
}

/** Whether an open menu keeps somebody waiting who has nothing to choose. */
export function isKeepingPartner(world: World): boolean {
  const isChoosing = ({ seat, mutationMenu }: Player): boolean =>
    world.totemMenu ? seat === world.totem!.finder : mutationMenu !== null;
  return world.players.some(isChoosing) && !present(world).every(isChoosing);
}
