import type { Frame } from 'retick/view';
import type { Charts, Player, World } from '../../../machines/garden/world.ts';

export type GardenFrame = Frame<World, Charts>;

/** The hat and the overalls tell gardeners apart at a glance, and the number does so without colour. */
export const OUTFITS = [
  { colour: '#6fb1ff', overalls: '#3a6fd0', hat: '#a9d0ff' },
  { colour: '#ffa64d', overalls: '#d9701a', hat: '#ffc27d' },
  { colour: '#d9a0ff', overalls: '#8e4fd0', hat: '#e3bdff' },
  { colour: '#f4f4ec', overalls: '#56605c', hat: '#ffffff' },
] as const;

/** Each seat's keys at a shared keyboard. */
export const SHARED_KEYS = [
  { walk: 'WASD', dash: 'Space', confirm: 'E' },
  { walk: 'Arrows', dash: 'Right Shift', confirm: 'Enter' },
  { walk: 'IJKL', dash: 'H', confirm: 'O' },
  { walk: 'Num 8456', dash: 'Num 0', confirm: 'Num 9' },
] as const;

export function colourOf({ seat }: Player): string {
  return OUTFITS[seat]!.colour;
}

export function nameOf({ seat }: Player, { localPlayer }: GardenFrame): string {
  return seat === localPlayer ? 'You' : `P${seat + 1}`;
}

/** The gardener whose screen this is. There is none if several share it. */
export function ownPlayer({
  world: { players },
  localPlayer,
}: Pick<GardenFrame, 'world' | 'localPlayer'>): Player | undefined {
  return players[players.length === 1 ? 0 : (localPlayer ?? -1)];
}

export function genesTitle(player: Player, frame: GardenFrame): string {
  return player === ownPlayer(frame) ? 'Your genes' : `${nameOf(player, frame)}’s genes`;
}
