import type { GameEvent } from 'retick';
import { GENES } from '../../../machines/garden/data/gardener.ts';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { WEAPONS } from '../../../machines/garden/data/weapons.ts';
import type { Death, Mutation } from '../../../machines/garden/world.ts';
import { capitalised } from './hud.ts';
import { causeName } from './screens.ts';

const MUTATION_WORDS = {
  weapon: 'new weapon',
  copy: 'another copy',
  damage: 'more damage',
  cooldown: 'shorter cooldown',
};

const nameOf = (pest: unknown): string => causeName(pest as Death['cause']);

function describeMutation(mutation: Mutation): string {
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
  chest_opened: ({ reward }) => `A chest of ${reward === 'xp' ? 'XP' : 'healing'}`,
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
