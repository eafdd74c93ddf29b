import type { GameEvent } from 'retick';
import type { BossName } from '../../../machines/spellloop/data/enemies.ts';
import { STATS, type StatName } from '../../../machines/spellloop/data/player.ts';
import type { SpecialName } from '../../../machines/spellloop/data/schedule.ts';
import { EVOLVES_AT, PARTNERS, SPELL_RULES, SPELLS, type SpellName } from '../../../machines/spellloop/data/spells.ts';
import type { Choice, KnownSpell, World } from '../../../machines/spellloop/world.ts';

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

/** `unit` is what some levels add one more of. */
function spellWords(text: string, unit: string, colour: string, evolved: string, evolvedText: string) {
  return { text, unit, colour, evolved, evolvedText };
}

export const SPELL_WORDS: Readonly<Record<SpellName, ReturnType<typeof spellWords>>> = {
  ice_wand: spellWords('Shards that slow', 'shard', '#9fe6ff', 'Glacier', 'Shards freeze, and burst into splinters'),
  fire_wand: spellWords(
    'Fireballs that set a group alight',
    'fireball',
    '#ff9a4d',
    'Wildfire',
    'Flames spread from enemy to enemy',
  ),
  lightning: spellWords('Leaps from enemy to enemy', 'leap', '#ffe95c', 'Tempest', 'Forks at every leap'),
  arcane_orbs: spellWords(
    'Three orbs circle you',
    'orb',
    '#b9a8ff',
    'Aegis',
    'Orbs swing wide, and swallow enemy shots',
  ),
  shadow_dagger: spellWords(
    'Pierces a line of enemies',
    'dagger',
    '#c8bdf5',
    'Boomerang',
    'Daggers pierce all, and fly back to you',
  ),
  nature_staff: spellWords(
    'Leaves that seek their prey',
    'leaf',
    '#6fe06a',
    'Bramble',
    'Each leaf hops on to three more',
  ),
  wind_blades: spellWords(
    'A fan that drives enemies back',
    'blade',
    '#a8f5df',
    'Cyclone',
    'Blades whirl all round you, and pierce',
  ),
  earth_spike: spellWords(
    'Stuns everything in an area',
    'spike',
    '#d6a566',
    'Fault line',
    'A row of spikes runs through the crowd',
  ),
  light_beam: spellWords('Burns through all in its path', 'beam', '#fff0b0', 'Prism', 'The beam splits into a star'),
  void_pulse: spellWords(
    'Drags enemies into one spot',
    'vortex',
    '#b98cff',
    'Black hole',
    'Pulls twice as long, then collapses',
  ),
};

export function spellTitle({ name, isEvolved }: KnownSpell): string {
  return isEvolved ? SPELL_WORDS[name].evolved : nameOf(name);
}

const percent = (share: number): string => `+${Math.round(share * 100)}%`;

/** Each takes what the card adds. */
const STAT_WORDS: Readonly<Record<StatName, readonly [text: (gain: number) => string, colour: string]>> = {
  power: [(gain) => `${percent(gain)} damage for every spell`, '#ff8a5c'],
  haste: [(gain) => `${percent(gain)} casting speed`, '#ffe9a8'],
  area: [(gain) => `${percent(gain)} spell size`, '#8fd0ff'],
  vitality: [(gain) => `+${gain} health`, '#ff7a93'],
  recovery: [(gain) => `Heal ${Math.round(gain * 60)} more health a minute`, '#6be89a'],
  armour: [(gain) => `${percent(gain)} toughness against every hit`, '#b8c4dc'],
  swiftness: [(gain) => `${percent(gain)} walking speed`, '#7ff0d8'],
  magnet: [(gain) => `${percent(gain)} pickup reach`, '#ff8585'],
};

export function countText(count: number): string {
  return Math.round(count).toLocaleString('en');
}

/** For "Slain by … of": `by` is a blow's. */
export function weaponOf(by: string): string {
  if (by.endsWith('_bolt')) return 'a bolt';
  // Every enemy's id has two words or more, and no hazard's has.
  return by.includes('_') ? 'the touch' : `the ${by}`;
}

/** `lobo_de_cristal` gives "Lobo de cristal". */
export function nameOf(id: unknown): string {
  if (Object.hasOwn(BOSS_WORDS, String(id))) return BOSS_WORDS[id as BossName].name;
  const words = String(id).replaceAll('_', ' ').replace('arana', 'araña').replace('senor', 'señor');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function card(title: string, tag: string, text: string, colour: string) {
  return { title, tag, text, colour };
}

export function wordsFor(choice: Choice, { player }: World): ReturnType<typeof card> {
  if ('mode' in choice)
    return choice.mode === 'rush'
      ? card('Rush', '5 minutes', 'Dense crowds, and a boss each minute', '#ff9a4d')
      : card('The long night', '20 minutes', 'Outlast four bosses, then go on if you dare', '#9fdcff');
  if ('goesOn' in choice)
    return choice.goesOn
      ? card('Go on', 'Endless', 'Each second still scores. The horde grows', '#d0a8ff')
      : card('Greet the dawn', 'Finish', 'End the run here, as a victory', '#ffd24a');
  if ('evolution' in choice) {
    const { evolved, evolvedText } = SPELL_WORDS[choice.evolution];
    return card(evolved, `Evolution of ${nameOf(choice.evolution)}`, evolvedText, '#ffd24a');
  }
  const { level } = choice;
  if ('stat' in choice) {
    const { stat } = choice;
    const [text, colour] = STAT_WORDS[stat];
    const partner = player.spells.find(({ name, isEvolved }) => !isEvolved && PARTNERS[name] === stat);
    const helps = partner && player.stats[stat] < EVOLVES_AT.statLevel ? ` · to evolve ${nameOf(partner.name)}` : '';
    return card(
      nameOf(stat),
      `Level ${level}${helps}`,
      text((level - player.stats[stat]) * STATS[stat].perLevel),
      colour,
    );
  }
  const { spell } = choice;
  const { text, unit, colour } = SPELL_WORDS[spell];
  const known = player.spells.find(({ name }) => name === spell);
  if (!known) return card(nameOf(spell), 'New spell', text, colour);
  const more = SPELLS[spell].moreAt.some((at) => at > known.level && at <= level) ? `, and one more ${unit}` : '';
  const needs = ` · evolves at ${EVOLVES_AT.spellLevel} with ${nameOf(PARTNERS[spell])} ${EVOLVES_AT.statLevel}`;
  const gain = percent(SPELL_RULES.damagePerLevel * (level - known.level));
  return card(spellTitle(known), `Level ${level}${known.isEvolved ? '' : needs}`, `${gain} damage${more}`, colour);
}

export function describe(event: GameEvent): string | undefined {
  const boss = BOSS_WORDS[event.boss as BossName]?.name;
  const special = SPECIAL_WORDS[event.event as SpecialName];
  switch (event.type) {
    case 'phase_changed':
      return `Phase ${event.phase}: ${(event.config as { name: string }).name}`;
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
    case 'spell_evolved':
      return `Evolution: ${SPELL_WORDS[event.spell as SpellName].evolved}`;
    case 'victory':
      return 'Victory';
    case 'player_died':
      return event.enemy ? `The mage falls to ${nameOf(event.enemy)}` : 'The mage falls';
    default:
      return undefined;
  }
}
