import type { GameEvent } from 'retick';
import { GENES } from '../../../machines/garden/data/gardener.ts';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { PESTS } from '../../../machines/garden/data/pests.ts';
import { TRAITS } from '../../../machines/garden/data/traits.ts';
import { WEAPONS } from '../../../machines/garden/data/weapons.ts';
import type { Cause, Mutation } from '../../../machines/garden/world.ts';

const MUTATION_WORDS = {
  weapon: 'new weapon',
  hybrid: 'hybrid weapon',
  copy: 'another copy',
  damage: 'more damage',
  cooldown: 'shorter cooldown',
};

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function causeName(cause: Cause): string {
  return cause === 'trap' ? 'a trap' : cause === 'hail' ? 'a hailstone' : PESTS[cause].name;
}

const nameOf = (pest: unknown): string => causeName(pest as Cause);

function describeMutation(mutation: Mutation): string {
  if (mutation.kind === 'healing' || mutation.kind === 'xp') return mutation.kind === 'xp' ? 'XP' : 'healing';
  if (mutation.kind === 'trait') return TRAITS[mutation.trait].name;
  if (mutation.kind === 'attribute') return `Mutation: ${GENES[mutation.gene].name}`;
  return `${WEAPONS[mutation.weapon].name}: ${MUTATION_WORDS[mutation.kind]}`;
}

const WORDS: Readonly<Record<string, (event: GameEvent) => string>> = {
  level_started: ({ level }) => `Level ${level}: ${LEVELS[Number(level) - 1]!.name}`,
  level_cleared: ({ level }) => `Level ${level} cleared`,
  room_entered: ({ room, kind }) => `Entered room ${room} (${kind})`,
  room_locked: ({ room }) => `Room ${room} locked`,
  room_cleared: ({ level, room }) => `Room ${room} of level ${level} cleared`,
  wave_started: ({ wave }) => `Wave ${wave}`,
  chest_opened: (event) => `From a chest: ${describeMutation({ ...event, kind: event.reward } as unknown as Mutation)}`,
  mutation_chosen: (event) => describeMutation(event as unknown as Mutation),
  totem_found: () => "Found an ancestor's totem",
  genes_spliced: () => "Spliced an ancestor's genes",
  totem_declined: () => 'Declined a splice',
  boss_spawned: ({ boss }) => `${capitalised(nameOf(boss))} appears`,
  boss_stage_started: ({ boss, stage }) => `${capitalised(nameOf(boss))}, stage ${stage}`,
  boss_defeated: ({ boss }) => `Defeated ${nameOf(boss)}`,
  player_hurt: ({ cause, hearts }) => `Hurt by ${nameOf(cause)}; hearts left: ${hearts}`,
  player_died: ({ cause }) => `Killed by ${nameOf(cause)}`,
  player_fell: ({ cause }) => `Felled by ${nameOf(cause)}`,
  player_revived: () => 'Back on their feet',
  player_left: () => 'Left the garden',
  player_joined: () => 'Came back',
  genes_crossed: ({ partner }) => `Crossed genes with P${Number(partner) + 1}`,
  victory: () => 'Victory',
};

export function describe(event: GameEvent): string | undefined {
  const words = WORDS[event.type]?.(event);
  return words && typeof event.player === 'number' ? `P${event.player + 1}: ${words}` : words;
}
