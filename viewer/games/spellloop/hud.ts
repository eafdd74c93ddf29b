import { fighters } from '../../../machines/spellloop/bosses/fights.ts';
import { FIGHTS } from '../../../machines/spellloop/data/bosses.ts';
import type { BossName } from '../../../machines/spellloop/data/enemies.ts';
import { SPELL_RULES } from '../../../machines/spellloop/data/spells.ts';
import { currentPhase, currentSpecialName } from '../../../machines/spellloop/director/phases.ts';
import { fullHpOf } from '../../../machines/spellloop/enemies/figures.ts';
import { fullHp } from '../../../machines/spellloop/player.ts';
import { TICKS_PER_SECOND } from '../../../machines/spellloop/time.ts';
import { xpToLeave } from '../../../machines/spellloop/upgrades.ts';
import { clockText, drawBar, drawPanel, drawText } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { body, INK } from './art/layers.ts';
import { type Camera, HEIGHT, isInSight, WIDTH } from './camera.ts';
import { stamp, stampFigure } from './sprites.ts';
import { BOSS_WORDS, SPECIAL_WORDS } from './words.ts';

export const MUTED = '#b4b9d6';

const SLOT = 30;
const MAX_BOSS_BARS = 3;
const POINTER_ANGLE_STEP = Math.PI / 16;

export function drawHud(camera: Camera): void {
  const { canvas, world, machines } = camera;
  const { player } = world;
  canvas.fillStyle = '#0c0a18c0';
  canvas.fillRect(0, 0, WIDTH, 6);
  canvas.fillStyle = '#5cc8ff';
  canvas.fillRect(0, 0, WIDTH * Math.min(1, player.xp / xpToLeave(player.level)), 6);

  const full = fullHp(player);
  drawBar(canvas, { x: 14, y: 17, width: 195, height: 16 }, player.hp / full, '#e0405f', '#0c0a18c0');
  drawText(canvas, `${Math.ceil(player.hp)} / ${full}`, 112, 25.5, { size: 11 });
  drawSpellSlots(camera, 14, 40);

  const special = currentSpecialName(machines);
  const phase = currentPhase(machines);
  const caption = special ? SPECIAL_WORDS[special] : `Phase ${phase.number} · ${phase.name}`;
  drawText(canvas, clockText(world.clockTicks / TICKS_PER_SECOND), WIDTH / 2, 29, { size: 26, outline: INK });
  drawText(canvas, caption.toUpperCase(), WIDTH / 2, 52, {
    size: 11,
    colour: special ? '#ffd24a' : MUTED,
    outline: INK,
  });

  drawText(canvas, `Level ${player.level}`, WIDTH - 14, 26, {
    size: 17,
    align: 'right',
    colour: '#9fdcff',
    outline: INK,
  });
  drawText(canvas, `${world.kills} defeated`, WIDTH - 14, 46, {
    size: 11,
    align: 'right',
    colour: MUTED,
    outline: INK,
  });
  drawPointers(camera);
  drawBossBars(camera);
}

export function drawSpellSlots(camera: Camera, left: number, top: number): void {
  for (let slot = 0; slot < SPELL_RULES.maxSpells; slot++) {
    const spell = camera.world.player.spells[slot];
    const x = left + slot * (SLOT + 3) + SLOT / 2;
    const y = top + SLOT / 2;
    stamp(camera, `slot ${spell?.level}`, x, y, SLOT + 2, (canvas) => {
      const box = { x: -SLOT / 2, y: -SLOT / 2, width: SLOT, height: SLOT };
      const isMastered = spell?.level === SPELL_RULES.maxLevels;
      drawPanel(canvas, box, {
        fill: '#0c0a18b0',
        edge: isMastered ? '#ffd24a' : '#ffffff28',
        edgeWidth: 1,
        radius: 6,
      });
      canvas.fillStyle = isMastered ? '#ffd24a' : '#9fdcff';
      for (let pip = 0; pip < (spell?.level ?? 0); pip++) canvas.fillRect(-11.5 + pip * 3, 10, 2, 2.5);
    });
    if (spell) stampFigure(camera, spell.name, ICONS[spell.name], x, y - 2.5, 0.72);
  }
}

function drawBossBars({ canvas, world, machines }: Camera): void {
  for (const [row, { boss }] of fighters(world, machines).slice(0, MAX_BOSS_BARS).entries()) {
    const { name, colour } = BOSS_WORDS[boss.kind as BossName];
    const box = { x: WIDTH / 2 - 210, y: HEIGHT - 26 - row * 36, width: 420, height: 11 };
    drawText(canvas, name, WIDTH / 2, box.y - 11, { size: 13, colour, outline: INK });
    drawBar(canvas, box, boss.hp / fullHpOf(boss), colour, '#0c0a18d0');
    canvas.fillStyle = INK;
    for (const share of FIGHTS[boss.kind as BossName].stagesAt)
      canvas.fillRect(box.x + box.width * share - 1, box.y, 2, box.height);
  }
}

/** Arrows at the picture's edge, toward bosses and elites that are out of sight. */
function drawPointers(camera: Camera): void {
  const { enemies, player } = camera.world;
  for (const enemy of enemies) {
    if ((enemy.rank !== 'boss' && enemy.rank !== 'elite') || isInSight(camera, enemy, 20)) continue;
    const dx = enemy.x - player.x;
    const dy = enemy.y - player.y;
    const share = Math.min((WIDTH / 2 - 20) / Math.abs(dx), (HEIGHT / 2 - (dy < 0 ? 84 : 56)) / Math.abs(dy));
    const angle = Math.round(Math.atan2(dy, dx) / POINTER_ANGLE_STEP) * POINTER_ANGLE_STEP;
    const arrow = [body(enemy.rank === 'boss' ? '#ff4d5e' : '#ffd24a', 'M13 0L-9 -10L-4 0L-9 10Z')];
    stampFigure(camera, `pointer ${enemy.rank}`, arrow, WIDTH / 2 + dx * share, HEIGHT / 2 + dy * share, 0.85, angle);
  }
}
