import { deepFreeze } from 'retick';
import type { BossName } from './enemies.ts';

export interface Fight {
  /** The shares of full HP at which each later stage begins. */
  readonly stagesAt: readonly number[];
  /** The pause between attacks. This and the lists below have one figure for each stage. */
  readonly restSeconds: readonly number[];
}

export const FIGHTS: Readonly<Record<BossName, Fight>> = deepFreeze({
  el_conjurador_primigenio: { stagesAt: [0.6, 0.3], restSeconds: [2.2, 1.6, 1.1] },
  el_corazon_del_vacio: { stagesAt: [0.5, 0.2], restSeconds: [2.2, 1.6, 1] },
  el_guardian_de_runas: { stagesAt: [0.6, 0.25], restSeconds: [1.8, 1.3, 0.8] },
  minotauro_de_fuego: { stagesAt: [0.3], restSeconds: [1.4, 0.6] },
});

/** Farther than this from the player, a boss hurries, so that no one can walk away from a fight. */
export const PURSUIT = deepFreeze({ beyond: 300, speed: 130 });

export const CONJURADOR = deepFreeze({ skeletons: [3, 4, 6], circleRadius: 140, bolts: [3, 5, 7], teleportsTo: 190 });

export const CORAZON = deepFreeze({
  /** Units a second. */
  pull: [70, 85, 100],
  auraRadius: [70, 90, 110],
  auraDamage: 0.4,
  blastRadius: [150, 170, 190],
  bolts: [12, 16, 20],
});

export const GUARDIAN = deepFreeze({
  shields: [3, 4, 5],
  shieldOrbit: 62,
  shieldRadius: 19,
  shieldTurnPerTick: 0.022,
  runes: [4, 6, 8],
  runeRadius: 52,
  blastRadius: 170,
  bolts: [14, 18, 22],
});

export const MINOTAURO = deepFreeze({
  /** Units a tick. */
  chargeSpeed: [7.5, 9],
  chargeSeconds: 0.9,
  pawSeconds: [0.85, 0.6],
  stompRadius: 125,
  fires: [6, 9],
  enragedSpeed: 1.8,
});
