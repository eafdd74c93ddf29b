import { deepFreeze } from 'retick';

export interface Ability {
  readonly cooldownTicks: number;
  /** It is used only this near the player. */
  readonly range: number;
  /** The user stands still this long, under its telegraph. */
  readonly windUpTicks: number;
  /** Then it moves along its aim this long. */
  readonly rushTicks: number;
  /** The radius of its effect, or the length of its rush. */
  readonly reach: number;
}

function ability(cooldownTicks: number, range: number, reach: number, windUpTicks = 0, rushTicks = 0): Ability {
  return { cooldownTicks, range, windUpTicks, rushTicks, reach };
}

// Cooldown, range, reach, wind-up, rush.
export const ABILITIES = deepFreeze({
  pack: ability(60, 500, 110),
  stomp: ability(240, 95, 85, 50),
  quake: ability(280, 140, 125, 70),
  shoot: ability(200, 320, 0),
  dive: ability(220, 190, 260, 36, 40),
  charge: ability(280, 250, 340, 48, 44),
  fire_trail: ability(50, 360, 17),
  ice_shot: ability(210, 320, 0),
  teleport: ability(170, 460, 170, 40, 1),
  strengthen: ability(150, 600, 150),
  heal: ability(180, 600, 150),
  fire_zone: ability(380, 320, 56, 30),
  frost_zone: ability(380, 320, 68, 30),
  changing_shot: ability(210, 340, 0),
  breath: ability(330, 170, 200, 70),
  lightning: ability(240, 380, 44, 30),
});

export type AbilityName = keyof typeof ABILITIES;

export const TRAITS = deepFreeze({
  /** For a pack, and for a corruptor's allies. */
  strong: { damage: 1.4, speed: 1.3 },
  packSize: 3,
  heal: { allies: 3, share: 0.25 },
  armourLetsThrough: 0.6,
  blockEveryTicks: 150,
  phasing: { everyTicks: 240, lastsTicks: 80, speed: 1.8 },
  splitsInto: 2,
  burst: { radius: 55, warningTicks: 40, damage: 2 },
  /** Casters come no nearer than this. */
  keepsDistance: 190,
  slowedSpeed: 0.5,
});
