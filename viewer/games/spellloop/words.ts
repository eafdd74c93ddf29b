import type { GameEvent } from 'retick';
import type { BossName } from '../../../machines/spellloop/data/enemies.ts';
import { STATS, type StatName } from '../../../machines/spellloop/data/player.ts';
import { PHASE_LIST, type SpecialName } from '../../../machines/spellloop/data/schedule.ts';
import { SPELL_RULES, SPELLS, type SpellName } from '../../../machines/spellloop/data/spells.ts';
import type { Choice } from '../../../machines/spellloop/world.ts';

export const BOSS_WORDS: Readonly<Record<BossName, { name: string; hint: string; colour: string }>> = {
  el_conjurador_primigenio: {
    name: 'El Conjurador Primigenio',
    hint: 'Leave the circle before the dead rise',
    colour: '#8dff9a',
  },
  el_corazon_del_vacio: { name: 'El Corazón del Vacío', hint: 'Walk against the pull', colour: '#ff7ad9' },
  el_guardian_de_runas: { name: 'El Guardián de Runas', hint: 'Its shields drop when it blasts', colour: '#5cf2ff' },
  minotauro_de_fuego: { name: 'Minotauro de Fuego', hint: 'Step out of the lane', colour: '#ff9a2e' },
};

export const SPECIAL_WORDS: Readonly<Record<SpecialName, string>> = {
  breather: 'A moment to breathe',
  swarm_event: 'Swarm!',
  elite_surge: 'Elite surge!',
  death_wave: 'Death wave!',
};

/** For each spell: its description, what its extra levels add, and its colour. */
const SPELL_WORDS: Readonly<Record<SpellName, readonly [text: string, unit: string, colour: string]>> = {
  ice_wand: ['Shards that slow', 'shard', '#9fe6ff'],
  fire_wand: ['Fireballs that set a group alight', 'fireball', '#ff9a4d'],
  lightning: ['Leaps from enemy to enemy', 'leap', '#ffe95c'],
  arcane_orbs: ['Three orbs circle you', 'orb', '#b9a8ff'],
  shadow_dagger: ['Pierces a line of enemies', 'dagger', '#c8bdf5'],
  nature_staff: ['Leaves that seek their prey', 'leaf', '#6fe06a'],
  wind_blades: ['A fan that drives enemies back', 'blade', '#a8f5df'],
  earth_spike: ['Stuns everything in an area', 'spike', '#d6a566'],
  light_beam: ['Burns through all in its path', 'beam', '#fff0b0'],
  void_pulse: ['Drags enemies into one spot', 'vortex', '#b98cff'],
};

const percent = (share: number): string => `+${Math.round(share * 100)}%`;

const STAT_WORDS: Readonly<Record<StatName, readonly [text: string, colour: string]>> = {
  power: [`${percent(STATS.power.perLevel)} damage for every spell`, '#ff8a5c'],
  haste: [`${percent(STATS.haste.perLevel)} casting speed`, '#ffe9a8'],
  area: [`${percent(STATS.area.perLevel)} spell size`, '#8fd0ff'],
  vitality: [`+${STATS.vitality.perLevel} health`, '#ff7a93'],
  recovery: [`Heal ${Math.round(STATS.recovery.perLevel * 60)} more health a minute`, '#6be89a'],
  armour: [`${percent(STATS.armour.perLevel)} toughness against every hit`, '#b8c4dc'],
  swiftness: [`${percent(STATS.swiftness.perLevel)} walking speed`, '#7ff0d8'],
  magnet: [`${percent(STATS.magnet.perLevel)} pickup reach`, '#ff8585'],
};

/** `lobo_de_cristal` gives "Lobo de cristal". */
export function nameOf(id: unknown): string {
  const words = String(id).replaceAll('_', ' ').replace('arana', 'araña').replace('senor', 'señor');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function wordsFor(choice: Choice): { title: string; tag: string; text: string; colour: string } {
  if ('stat' in choice) {
    const [text, colour] = STAT_WORDS[choice.stat];
    return { title: nameOf(choice.stat), tag: `Stat · level ${choice.level}`, text, colour };
  }
  const { spell, level } = choice;
  const [text, unit, colour] = SPELL_WORDS[spell];
  if (level === 1) return { title: nameOf(spell), tag: 'New spell', text, colour };
  const more = SPELLS[spell].moreAt.includes(level) ? `One more ${unit}\n` : '';
  return {
    title: nameOf(spell),
    tag: `Spell · level ${level}`,
    text: `${more}${percent(SPELL_RULES.damagePerLevel)} damage`,
    colour,
  };
}

export function describe(event: GameEvent): string | undefined {
  const boss = BOSS_WORDS[event.boss as BossName]?.name;
  const special = SPECIAL_WORDS[event.event as SpecialName];
  switch (event.type) {
    case 'phase_changed':
      return `Phase ${event.phase}: ${PHASE_LIST[Number(event.phase) - 1]?.name}`;
    case 'game_phase_infinite':
      return 'The infinite phase begins';
    case 'wave_started':
      return `${nameOf(event.wave)} wave`;
    case 'wave_completed':
      return `The ${event.wave} wave has arrived`;
    case 'boss_incoming':
      return `${boss} approaches`;
    case 'boss_spawned':
      return `${boss} appears`;
    case 'boss_stage_changed':
      return `${boss}, stage ${event.stage}`;
    case 'boss_defeated':
      return `${boss} is defeated`;
    case 'elite_spawned':
      return `Elite: ${nameOf(event.enemy)}`;
    case 'special_event_started':
      return special;
    case 'special_event_ended':
      return `${nameOf(event.event)} ends`;
    case 'level_up':
      return `Level ${event.level}`;
    case 'upgrade_chosen':
      return `${nameOf(event.spell ?? event.stat)}, level ${event.level}`;
    case 'player_died':
      return 'The mage falls';
    default:
      return undefined;
  }
}
