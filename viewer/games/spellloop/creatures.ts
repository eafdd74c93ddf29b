import { type Kind, speciesOf } from '../../../machines/spellloop/data/enemies.ts';
import { PLAYER } from '../../../machines/spellloop/data/player.ts';
import { fullHpOf, hasShieldUp, isPhasedOut, radiusOf } from '../../../machines/spellloop/enemies/figures.ts';
import { fullHp } from '../../../machines/spellloop/player.ts';
import type { Enemy } from '../../../machines/spellloop/world.ts';
import { drawBar, strokeCircle } from '../shared/index.ts';
import { GREATER } from './art/greater.ts';
import { ICONS } from './art/icons.ts';
import { type Figure, line, paintFigure } from './art/layers.ts';
import { BOSSES, MAGE } from './art/leads.ts';
import { LESSER } from './art/lesser.ts';
import { type Camera, isInSight } from './camera.ts';
import { paintGlow, stamp, stampFigure, stampGlow } from './sprites.ts';

export const FIGURES: Readonly<Record<Kind, Figure>> = { ...LESSER, ...GREATER, ...BOSSES };

const GOLD = '#ffd24a';
const FLASH_TICKS = 4;
const TINTS = {
  none: '',
  hit: '#ffffff90',
  slowed: '#6cc8ff70',
  poisoned: '#8aff3c70',
  hurt: '#ff3050b0',
  tense: '#ff503070',
};
const STARS: Figure = [line('#ffe95c', 3, 'M-12 0H-11M0 -4H1M11 0H12M0 4H1')];
const CHEVRONS: Figure = [line('#ff4d6d', 4, 'M-8 2L0 -6L8 2M-8 11L0 3L8 11')];
const GUARD: Figure = [line('#c8fff6', 1, 'M11 -11A16 16 0 0 1 11 11M-11 -11A16 16 0 0 0 -11 11')];

interface Pose {
  readonly radius: number;
  readonly facesLeft: boolean;
  /** Which of the two frames of its walk. */
  readonly isOffBeat: boolean;
  readonly tint: keyof typeof TINTS;
}

function stampCreature(camera: Camera, name: string, figure: Figure, x: number, y: number, pose: Pose): void {
  const { radius, facesLeft, isOffBeat, tint } = pose;
  const zoom = radius * 0.105;
  stamp(camera, `${name}${radius}${tint}${+facesLeft}${+isOffBeat}`, x, y, 41 * zoom, (canvas) => {
    canvas.scale(facesLeft ? -zoom : zoom, zoom);
    canvas.save();
    if (isOffBeat) canvas.transform(1.03, 0, -0.05, 0.94, 0, 0.8);
    paintFigure(canvas, figure, isOffBeat);
    canvas.restore();
    if (tint !== 'none') {
      canvas.globalCompositeOperation = 'source-atop';
      canvas.fillStyle = TINTS[tint];
      canvas.fillRect(-21, -21, 42, 42);
    }
    canvas.globalCompositeOperation = 'destination-over';
    canvas.fillStyle = '#00000055';
    canvas.beginPath();
    canvas.ellipse(0, 13.5, 10, 3.5, 0, 0, Math.PI * 2);
    canvas.fill();
  });
}

export function drawEnemies(camera: Camera): void {
  const seen = camera.world.enemies.filter((enemy) => isInSight(camera, enemy, 70));
  const depth = (enemy: Enemy): number => enemy.y + (enemy.rank === 'boss' ? 1000 : 0);
  for (const enemy of seen.sort((a, b) => depth(a) - depth(b))) drawEnemy(camera, enemy);
}

function tintOf(enemy: Enemy, now: number): Pose['tint'] {
  // A boss is hit all the time, and would never be seen in its own colours.
  if (now - enemy.hitAt < (enemy.rank === 'boss' ? 2 : FLASH_TICKS)) return 'hit';
  if (now - enemy.actedAt < speciesOf(enemy.kind).windUpTicks) return 'tense';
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
  stampCreature(camera, kind, FIGURES[kind], x, y, {
    radius,
    facesLeft: world.player.x < x,
    isOffBeat,
    tint: tintOf(enemy, now),
  });
  if (isFaint) canvas.globalAlpha = 1;
  const top = y - radius * 1.7;
  if (hasShieldUp(enemy, now)) stampFigure(camera, 'guard', GUARD, x, y, radius / 10);
  if (enemy.burnUntil > now)
    stampFigure(camera, 'flame', ICONS.fire_wand, x + (isOffBeat ? 4 : -4), y - radius, 0.45, Math.PI / 2);
  if (isStunned) stampFigure(camera, 'stars', STARS, x, top, 0.7, now % 16 < 8 ? 0.3 : -0.3);
  if (enemy.strongUntil > now && rank !== 'boss') stampFigure(camera, 'strong', CHEVRONS, x + radius, top + 4, 0.4);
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
  const isOffBeat = (player.vx !== 0 || player.vy !== 0) && now % 16 < 8;
  stampGlow(camera, '#dff2ff', x, y, 30, '70');
  stampCreature(camera, 'mage', MAGE, x, y - 2, { radius: 12, facesLeft, isOffBeat, tint });
  const share = player.hp / fullHp(player);
  if (share < 1)
    drawBar(canvas, { x: x - 16, y: y + 20, width: 32, height: 4 }, share, share < 0.3 ? '#ff4d6d' : '#6be89a');
}
