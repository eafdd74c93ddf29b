import { math } from 'retick';
import { MAX_ORDINARY_ENEMIES, type Phase, SCALING } from '../data/schedule.ts';
import { minutes } from '../time.ts';

const FIRST_STEP_TICKS = minutes(SCALING.firstStepMinute);
const STEP_TICKS = minutes(SCALING.everyMinutes);

/** How many scaling steps have passed: 0 until minute 25. */
export function stepAt(clockTicks: number): number {
  return clockTicks < FIRST_STEP_TICKS ? 0 : 1 + Math.floor((clockTicks - FIRST_STEP_TICKS) / STEP_TICKS);
}

export function nextStepTicks(clockTicks: number): number {
  return FIRST_STEP_TICKS + stepAt(clockTicks) * STEP_TICKS;
}

export function hpScale(step: number): number {
  return Math.min(SCALING.hp.max, math.pow(SCALING.hp.factor, step));
}

export function damageScale(step: number): number {
  return Math.min(SCALING.damage.max, math.pow(SCALING.damage.factor, step));
}

export function xpScale(step: number): number {
  return math.pow(SCALING.xpFactor, step);
}

export function spawnsPerSecond(phase: Phase, step: number): number {
  const { factor, max } = SCALING.spawnsPerSecond;
  return step === 0 ? phase.spawnsPerSecond : Math.min(max, phase.spawnsPerSecond * math.pow(factor, step));
}

export function enemyLimit(phase: Phase, step: number): number {
  return Math.min(MAX_ORDINARY_ENEMIES, phase.mostEnemies + SCALING.moreEnemies * step);
}
