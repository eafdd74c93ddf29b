import { copy } from 'retick';
import { isWithin } from 'retick/kit';
import { CROSSING } from './data/party.ts';
import { TWIN_TOTEM_PLACE } from './data/room.ts';
import { isCoop, standing } from './party.ts';
import { spliceGenes, usefulGenes } from './totem.ts';
import { type Context, type Player, roomKey, type TwinTotem, type World } from './world.ts';

/** It stands in the room before the boss, which every party passes, and by when they have some genes. */
export function placeTwinTotem(world: World): TwinTotem | null {
  if (!isCoop(world)) return null;
  const [room] = Object.values(world.rooms.find(({ kind }) => kind === 'boss')!.doors);
  return { room: room!, heldTicks: 0, pair: [], splices: world.players.map(() => null) };
}

function canGain({ splices }: TwinTotem, player: Player, from: Player): boolean {
  return player !== from && !splices[player.seat] && usefulGenes(player.genes, from.genes).length > 0;
}

/** The seats of two of these gardeners, of whom at least one would gain by crossing. */
export function findPair(twin: TwinTotem, players: readonly Player[]): number[] | undefined {
  for (const player of players) {
    const partner = players.find((other) => canGain(twin, player, other));
    if (partner) return [player.seat, partner.seat];
  }
  return undefined;
}

/** Returns true if two gardeners have just crossed. Standing at it together is their consent, so it needs no menu. */
export function touchTwinTotem(world: World, { machines }: Context): boolean {
  const twin = world.twinTotem;
  if (twin?.room !== world.room || machines.matches(roomKey(world.room), 'locked')) return false;
  const pair = findPair(
    twin,
    standing(world).filter((player) => isWithin(player, TWIN_TOTEM_PLACE, CROSSING.reach)),
  );
  twin.heldTicks = pair ? twin.heldTicks + 1 : 0;
  if (!pair || twin.heldTicks < CROSSING.ticks) return false;
  twin.heldTicks = 0;
  twin.pair = pair;
  machines.send('scene', 'CROSS');
  return true;
}

export function crossGenes({ twinTotem, players, level }: World, { random, emit }: Context): void {
  const { pair, splices } = twinTotem!;
  const before = pair.map((seat) => copy(players[seat]!));
  pair.forEach((seat, index) => {
    const partner = before[1 - index]!;
    if (!canGain(twinTotem!, before[index]!, partner)) return;
    splices[seat] = spliceGenes(players[seat]!, partner.genes, random);
    emit({ type: 'genes_crossed', level, player: seat, partner: partner.seat, ...splices[seat] });
  });
}
