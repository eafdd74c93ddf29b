import { deepFreeze } from 'retick';
import { ABILITIES, type AbilityName } from '../data/abilities.ts';
import type { HazardKind, World } from '../world.ts';

const MAX_MARKS_PER_KIND = 3;
const MAX_BOLTS = 30;

/** What an ability puts on the field. */
const LEAVES: Readonly<Partial<Record<AbilityName, HazardKind | 'bolts'>>> = deepFreeze({
  stomp: 'stomp',
  quake: 'stomp',
  breath: 'breath',
  fire_zone: 'fire',
  frost_zone: 'frost',
  lightning: 'lightning',
  shoot: 'bolts',
  ice_shot: 'bolts',
  changing_shot: 'bolts',
  teleport: 'bolts',
});

/** Enemies take turns, so that a crowd of them still leaves the mage somewhere to stand. */
export function mustWait({ hazards, bolts }: World, name: AbilityName): boolean {
  const leaves = LEAVES[name];
  if (leaves === undefined) return false;
  if (leaves === 'bolts') return bolts.length >= MAX_BOLTS;
  const { reach } = ABILITIES[name];
  let marks = 0;
  for (const hazard of hazards) if (hazard.radius === reach && hazard.kind === leaves) marks++;
  return marks >= MAX_MARKS_PER_KIND;
}
