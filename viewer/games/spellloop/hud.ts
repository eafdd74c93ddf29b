import type { Point } from 'retick/kit';
import { fighters } from '../../../machines/spellloop/bosses/fights.ts';
import { FIGHTS } from '../../../machines/spellloop/data/bosses.ts';
import type { BossName } from '../../../machines/spellloop/data/enemies.ts';
import { MODES } from '../../../machines/spellloop/data/modes.ts';
import { SPELL_RULES } from '../../../machines/spellloop/data/spells.ts';
import { currentPhase, currentSpecialName } from '../../../machines/spellloop/director/phases.ts';
import { fullHpOf } from '../../../machines/spellloop/enemies/figures.ts';
import { fullHp } from '../../../machines/spellloop/player.ts';
import { TICKS_PER_SECOND } from '../../../machines/spellloop/time.ts';
import { xpToLevelUp } from '../../../machines/spellloop/upgrades.ts';
import { clockText, drawBar, drawPanel } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { body, INK } from './art/layers.ts';
import { type Camera, HEIGHT, hidesBoss, isInSight, WIDTH } from './camera.ts';
import { GHOST_COLOUR, rivalOf } from './creatures.ts';
import { GOLD, MIDDLE, MUTED, write } from './lettering.ts';
import { stamp, stampFigure } from './sprites.ts';
import { BOSS_WORDS, countText, SPECIAL_WORDS } from './words.ts';

const SLOT = 30;
const MAX_BOSS_BARS = 3;
const POINTER_ANGLE_STEP = Math.PI / 16;

/** Where the HUD's top rows end. */
export function hudBottom({ leastText }: Camera): number {
  return 38 + leastText * 2.4;
}

export function drawHud(camera: Camera): void {
  const { canvas, world, machines, leastText, isSmall } = camera;
  const { player, mode } = world;
  canvas.fillStyle = '#0c0a18c0';
  canvas.fillRect(0, 0, WIDTH, leastText / 2);
  canvas.fillStyle = '#5cc8ff';
  canvas.fillRect(0, 0, WIDTH * Math.min(1, player.xp / xpToLevelUp(world)), leastText / 2);

  const full = fullHp(player);
  const health = { x: 14, y: 18, width: isSmall ? 254 : 195, height: leastText + 5 };
  drawBar(canvas, health, player.hp / full, '#e0405f', '#0c0a18c0');
  write(camera, `${Math.ceil(player.hp)} / ${full}`, 14 + health.width / 2, 18.5 + health.height / 2, { size: 11 });
  drawSpellSlots(camera, 14, health.height + 24);

  const [first, second] = [19 + leastText * 0.8, hudBottom(camera) - leastText * 0.6 - 6];
  const large = Math.max(26, leastText * 1.5);
  const { lastsMinutes } = MODES[mode];
  const seconds = world.clockTicks / TICKS_PER_SECOND;
  const special = currentSpecialName(machines);
  const { name, number } = currentPhase(world, machines);
  const caption = special ? SPECIAL_WORDS[special] : isSmall ? name : `Phase ${number} · ${name}`;
  const clock = clockText(lastsMinutes === null ? seconds : Math.ceil(lastsMinutes * 60 - seconds));
  write(camera, clock, MIDDLE, first, { size: large, outline: INK });
  write(camera, isSmall ? caption : caption.toUpperCase(), MIDDLE, second, {
    size: 11,
    colour: special ? GOLD : MUTED,
    outline: INK,
  });

  const level = `Level ${player.level}`;
  const [main, minor] = mode === 'rush' ? [countText(world.points), level] : [level, `${world.kills} defeated`];
  const corner = { align: 'right', outline: INK } as const;
  write(camera, main, WIDTH - 14, first, { ...corner, size: large * 0.8, colour: mode === 'rush' ? GOLD : '#9fdcff' });
  write(camera, minor, WIDTH - 14, second, { ...corner, size: 11, colour: MUTED });
  drawPointers(camera);
  drawBossBars(camera);
}

export function drawSpellSlots(camera: Camera, left: number, top: number): void {
  const zoom = camera.isSmall ? 1.3 : 1;
  for (let slot = 0; slot < SPELL_RULES.maxSpells; slot++) {
    const spell = camera.world.player.spells[slot];
    const x = left + (slot * (SLOT + 3) + SLOT / 2) * zoom;
    const y = top + (SLOT / 2) * zoom;
    stamp(camera, `slot ${spell?.level} ${spell?.isEvolved} ${zoom}`, x, y, (SLOT + 2) * zoom, (canvas) => {
      const box = { x: -SLOT / 2, y: -SLOT / 2, width: SLOT, height: SLOT };
      const [fill, edge] = spell?.isEvolved ? ['#5a4310e0', GOLD] : ['#0c0a18b0', '#ffffff28'];
      canvas.scale(zoom, zoom);
      drawPanel(canvas, box, { fill, edge, edgeWidth: 1, radius: 6 });
      canvas.fillStyle = spell?.level === SPELL_RULES.maxLevels ? GOLD : '#9fdcff';
      for (let pip = 0; pip < (spell?.level ?? 0); pip++) canvas.fillRect(-11.5 + pip * 3, 10, 2, 2.5);
    });
    if (spell) stampFigure(camera, spell.name, ICONS[spell.name], x, y - 2.5 * zoom, 0.72 * zoom);
  }
}

/** Side by side along the bottom. A bar turns faint while a boss is behind it. */
function drawBossBars(camera: Camera): void {
  const { canvas, world, machines, leastText } = camera;
  const fights = fighters(world, machines).slice(0, MAX_BOSS_BARS);
  const room = Math.min(440, (WIDTH - 20) / fights.length);
  for (const [place, { boss }] of fights.entries()) {
    const { name, colour } = BOSS_WORDS[boss.kind as BossName];
    const box = { x: MIDDLE + (place - fights.length / 2) * room + 10, y: HEIGHT - 22, width: room - 20, height: 11 };
    const nameAt = box.y - 5 - leastText / 2;
    canvas.globalAlpha = hidesBoss(camera, { ...box, y: nameAt }) ? 0.3 : 1;
    write(camera, name, box.x + box.width / 2, nameAt, { size: 13, colour, outline: INK, maxWidth: box.width });
    drawBar(canvas, box, boss.hp / fullHpOf(boss), colour, '#0c0a18d0');
    canvas.fillStyle = INK;
    for (const share of FIGHTS[boss.kind as BossName].stagesAt)
      canvas.fillRect(box.x + box.width * share - 1, box.y, 2, box.height);
  }
  canvas.globalAlpha = 1;
}

/** Arrows at the picture's edge, toward the bosses, the elites and the ghost that are out of sight. */
function drawPointers(camera: Camera): void {
  for (const enemy of camera.world.enemies)
    if (enemy.rank === 'boss' || enemy.rank === 'elite')
      drawPointer(camera, enemy, enemy.rank === 'boss' ? '#ff4d5e' : GOLD);
  const rival = rivalOf(camera);
  if (rival) drawPointer(camera, rival, GHOST_COLOUR);
}

function drawPointer(camera: Camera, target: Point, colour: string): void {
  if (isInSight(camera, target, 20)) return;
  const dx = target.x - camera.world.player.x;
  const dy = target.y - camera.world.player.y;
  const margin = hudBottom(camera) + (dy < 0 ? 20 : -10);
  const share = Math.min((MIDDLE - 20) / Math.abs(dx), (HEIGHT / 2 - margin) / Math.abs(dy));
  const angle = Math.round(Math.atan2(dy, dx) / POINTER_ANGLE_STEP) * POINTER_ANGLE_STEP;
  const arrow = [body(colour, 'M13 0L-9 -10L-4 0L-9 10Z')];
  const zoom = camera.isSmall ? 1.3 : 0.85;
  stampFigure(camera, `pointer ${colour}`, arrow, MIDDLE + dx * share, HEIGHT / 2 + dy * share, zoom, angle);
}
