import { ABILITIES } from '../../../machines/spellloop/data/abilities.ts';
import { type Kind, speciesOf } from '../../../machines/spellloop/data/enemies.ts';
import { PLAYER } from '../../../machines/spellloop/data/player.ts';
import { fullHpOf, hasShieldUp, isPhasedOut, radiusOf } from '../../../machines/spellloop/enemies/figures.ts';
import { fullHp } from '../../../machines/spellloop/player.ts';
import type { Enemy, Player } from '../../../machines/spellloop/world.ts';
import { drawBar, strokeCircle } from '../shared/index.ts';
import { GREATER } from './art/greater.ts';
import { ICONS } from './art/icons.ts';
import { type Figure, INK, line } from './art/layers.ts';
import { BOSSES, MAGE } from './art/leads.ts';
import { LESSER } from './art/lesser.ts';
import { type Camera, isInSight } from './camera.ts';
import { GOLD, write } from './lettering.ts';
import { type Pose, stampCreature } from './poses.ts';
import { paintGlow, stamp, stampFigure, stampGlow } from './sprites.ts';

export const FIGURES: Readonly<Record<Kind, Figure>> = { ...LESSER, ...GREATER, ...BOSSES };

export const GHOST_COLOUR = '#dffaff';

const FLASH_TICKS = 4;
const MAGE_POSE = { radius: 12, isStrong: false, hasShieldUp: false };
const STARS: Figure = [line('#ffe95c', 3, 'M-12 0H-11M0 -4H1M11 0H12M0 4H1')];

export function drawEnemies(camera: Camera): void {
  const seen = camera.world.enemies.filter((enemy) => isInSight(camera, enemy, 70));
  const depth = (enemy: Enemy): number => enemy.y + (enemy.rank === 'boss' ? 1000 : 0);
  for (const enemy of seen.sort((a, b) => depth(a) - depth(b))) drawEnemy(camera, enemy);
}

function tintOf(enemy: Enemy, now: number): Pose['tint'] {
  // A boss is hit all the time, and would never be seen in its own colours.
  if (now - enemy.hitAt < (enemy.rank === 'boss' ? 2 : FLASH_TICKS)) return 'hit';
  const { ability } = speciesOf(enemy.kind);
  if (ability && now - enemy.actedAt < ABILITIES[ability].windUpTicks) return 'tense';
  return enemy.slowUntil > now && enemy.rank !== 'boss' ? 'slowed' : 'none';
}

function drawEnemy(camera: Camera, enemy: Enemy): void {
  const { canvas, now, world } = camera;
  const { x, y, kind, rank, id } = enemy;
  const radius = radiusOf(enemy);
  const isStunned = enemy.stunUntil > now;
  const isOffBeat = !isStunned && (now + id * 5) % 24 < 12;
  if (rank === 'elite') drawEliteAura(camera, enemy, radius);
  const isFaint = isPhasedOut(enemy, now);
  if (isFaint) canvas.globalAlpha = 0.3;
  stampCreature(camera, FIGURES[kind], x, y, {
    radius,
    facesLeft: world.player.x < x,
    isOffBeat,
    tint: tintOf(enemy, now),
    isStrong: enemy.strongUntil > now && rank !== 'boss',
    hasShieldUp: hasShieldUp(enemy, now),
  });
  if (isFaint) canvas.globalAlpha = 1;
  const top = y - radius * 1.7;
  if (enemy.burnUntil > now)
    stampFigure(camera, 'flame', ICONS.fire_wand, x + (isOffBeat ? 4 : -4), y - radius, 0.45, Math.PI / 2);
  if (isStunned) stampFigure(camera, 'stars', STARS, x, top, 0.7, now % 16 < 8 ? 0.3 : -0.3);
  if (rank === 'elite')
    drawBar(canvas, { x: x - 20, y: top - 9, width: 40, height: 4 }, enemy.hp / fullHpOf(enemy), GOLD);
}

function drawEliteAura(camera: Camera, { x, y }: Enemy, radius: number): void {
  stamp(camera, `aura ${radius}`, x, y, radius * 5, (canvas) => paintGlow(canvas, GOLD, radius * 2.5, 'c0'));
  strokeCircle(camera.canvas, x, y, radius * (1.65 + Math.sin(camera.now / 8) * 0.1), GOLD, 1.5);
}

export function drawMage(camera: Camera): void {
  const { canvas, now } = camera;
  const { player } = camera.world;
  const { x, y, facesLeft } = player;
  const sinceHurt = now - player.hurtAt;
  const ailment = player.poisonUntil > now ? 'poisoned' : player.slowUntil > now ? 'slowed' : 'none';
  const tint = sinceHurt < PLAYER.graceTicks && sinceHurt % 10 < 5 ? 'hurt' : ailment;
  stampGlow(camera, '#dff2ff', x, y, 30, '70');
  stampCreature(camera, MAGE, x, y - 2, { ...MAGE_POSE, facesLeft, isOffBeat: isStepping(player, now), tint });
  const share = player.hp / fullHp(player);
  if (share < 1)
    drawBar(canvas, { x: x - 16, y: y + 20, width: 32, height: 4 }, share, share < 0.3 ? '#ff4d6d' : '#6be89a');
}

/** The mage of the run that is being raced, while that run lasts. */
export function rivalOf({ ghost, world }: Camera): Player | undefined {
  const isRunning = ghost?.world.mode === world.mode && !ghost.machines.matches('scene', 'gameOver');
  return isRunning ? ghost.world.player : undefined;
}

export function drawGhost(camera: Camera): void {
  const rival = rivalOf(camera);
  if (!rival || !isInSight(camera, rival, 40)) return;
  const { x, y, facesLeft } = rival;
  const isOffBeat = isStepping(rival, camera.now);
  camera.canvas.globalAlpha = 0.65;
  stampCreature(camera, MAGE, x, y - 2, { ...MAGE_POSE, facesLeft, isOffBeat, tint: 'ghost' });
  write(camera, 'Ghost', x, y - 26 - camera.leastText / 2, { size: 11, colour: GHOST_COLOUR, outline: INK });
  camera.canvas.globalAlpha = 1;
}

function isStepping({ vx, vy }: Player, now: number): boolean {
  return (vx !== 0 || vy !== 0) && now % 16 < 8;
}
