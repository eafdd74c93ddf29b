import { deepFreeze } from 'retick';
import type { AbilityName } from './abilities.ts';

export type Gait = 'walk' | 'zigzag' | 'flit' | 'keep_away' | 'boss';
export type Trait = 'splits' | 'poisons' | 'bursts' | 'blocks' | 'phases' | 'armoured';

export interface Species {
  readonly tier: number;
  readonly hp: number;
  readonly damage: number;
  /** Units a second. */
  readonly speed: number;
  readonly xp: number;
  readonly radius: number;
  readonly gait: Gait;
  readonly ability: AbilityName | null;
  readonly trait: Trait | null;
}

type Figures = readonly [hp: number, damage: number, speed: number, xp: number, radius: number];

function species(
  tier: number,
  [hp, damage, speed, xp, radius]: Figures,
  { gait = 'walk', ability = null, trait = null }: Partial<Pick<Species, 'gait' | 'ability' | 'trait'>> = {},
): Species {
  return { tier, hp, damage, speed, xp, radius, gait, ability, trait };
}

const ENEMIES = {
  esqueleto_aprendiz: species(1, [20, 6, 45, 1, 11]),
  duende_sombrio: species(1, [12, 5, 70, 1, 10], { gait: 'zigzag' }),
  slime_arcano: species(1, [35, 4, 25, 2, 13], { trait: 'splits' }),
  murcielago_etereo: species(1, [10, 4, 55, 1, 9], { gait: 'flit' }),
  arana_venenosa: species(1, [18, 5, 40, 2, 11], { trait: 'poisons' }),
  hongo_errante: species(1, [24, 5, 30, 2, 12], { trait: 'bursts' }),

  guerrero_espectral: species(2, [125, 12, 38, 4, 13], { trait: 'blocks' }),
  lobo_de_cristal: species(2, [90, 10, 55, 3, 13], { ability: 'pack' }),
  golem_runico: species(2, [225, 18, 22, 5, 18], { ability: 'stomp' }),
  hechicero_desgastado: species(2, [75, 14, 30, 4, 12], { gait: 'keep_away', ability: 'shoot' }),
  sombra_flotante: species(2, [70, 11, 45, 4, 12], { trait: 'phases' }),
  cuervo_de_ceniza: species(2, [65, 10, 65, 3, 11], { ability: 'dive' }),

  caballero_del_vacio: species(3, [255, 22, 42, 8, 15], { ability: 'charge' }),
  serpiente_de_fuego: species(3, [180, 18, 55, 7, 14], { gait: 'zigzag', ability: 'fire_trail' }),
  elemental_de_hielo: species(3, [210, 20, 35, 8, 15], { gait: 'keep_away', ability: 'ice_shot' }),
  mago_abismal: species(3, [165, 25, 32, 9, 13], { gait: 'keep_away', ability: 'teleport' }),
  corruptor_alado: species(3, [195, 15, 48, 10, 15], { ability: 'strengthen' }),
  sacerdote_hueco: species(3, [180, 14, 34, 9, 13], { gait: 'keep_away', ability: 'heal' }),

  titan_arcano: species(4, [600, 35, 25, 18, 20], { ability: 'quake', trait: 'armoured' }),
  senor_de_las_llamas: species(4, [420, 30, 35, 16, 18], { ability: 'fire_zone' }),
  reina_del_hielo: species(4, [390, 28, 32, 16, 17], { ability: 'frost_zone' }),
  archimago_perdido: species(4, [330, 32, 30, 20, 16], { gait: 'keep_away', ability: 'changing_shot' }),
  dragon_etereo: species(4, [540, 25, 40, 22, 20], { ability: 'breath' }),
  coloso_de_tormenta: species(4, [510, 30, 28, 18, 20], { ability: 'lightning' }),
};

const BOSSES = {
  el_conjurador_primigenio: species(0, [950, 22, 28, 60, 28], { gait: 'boss' }),
  el_corazon_del_vacio: species(0, [2600, 25, 20, 150, 32], { gait: 'boss' }),
  el_guardian_de_runas: species(0, [3000, 20, 25, 300, 32], { gait: 'boss' }),
  minotauro_de_fuego: species(0, [6000, 28, 35, 500, 32], { gait: 'boss' }),
};

export type EnemyName = keyof typeof ENEMIES;
export type BossName = keyof typeof BOSSES;
export type Kind = EnemyName | BossName;

const SPECIES: ReadonlyMap<string, Species> = new Map(Object.entries(deepFreeze({ ...ENEMIES, ...BOSSES })));

export function speciesOf(kind: Kind): Species {
  return SPECIES.get(kind)!;
}

export const ENEMY_NAMES = deepFreeze(Object.keys(ENEMIES)) as readonly EnemyName[];
/** In the order in which they come. */
export const BOSS_NAMES = deepFreeze(Object.keys(BOSSES)) as readonly BossName[];

/** The kinds of tier 1 first. */
export const TIERS: readonly (readonly EnemyName[])[] = deepFreeze(
  [1, 2, 3, 4].map((tier) => ENEMY_NAMES.filter((name) => speciesOf(name).tier === tier)),
);

/** What each rank multiplies. A fragment is what a slime splits into. */
export const RANKS = deepFreeze({
  common: { hp: 1, damage: 1, size: 1, xp: 1, speed: 1 },
  fragment: { hp: 0.3, damage: 0.5, size: 0.6, xp: 0.5, speed: 1.8 },
  elite: { hp: 3, damage: 2, size: 1.5, xp: 10, speed: 0.85 },
  boss: { hp: 1, damage: 1, size: 1, xp: 1, speed: 1 },
});

export type Rank = keyof typeof RANKS;
