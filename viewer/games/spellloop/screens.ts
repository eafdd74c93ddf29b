import { BOSS_NAMES, type Kind } from '../../../machines/spellloop/data/enemies.ts';
import { STAT_NAMES } from '../../../machines/spellloop/data/player.ts';
import { currentPhase } from '../../../machines/spellloop/director/phases.ts';
import { TICKS_PER_SECOND } from '../../../machines/spellloop/time.ts';
import { clockText, drawCards, drawPanel, drawText, strokeCircle } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { INK, paintFigure } from './art/layers.ts';
import { MAGE } from './art/leads.ts';
import { type Camera, HEIGHT, WIDTH } from './camera.ts';
import { FIGURES } from './creatures.ts';
import { drawSpellSlots, MUTED } from './hud.ts';
import { stamp, stampFigure, stampGlow } from './sprites.ts';
import { wordsFor } from './words.ts';

const MIDDLE = WIDTH / 2;
const SERIF = 'Georgia, "Palatino Linotype", "DejaVu Serif", serif';

/** Who stands where on the title screen, and how large. */
const TITLE_CAST: readonly (readonly [Kind, x: number, y: number, zoom: number])[] = [
  ['el_corazon_del_vacio', 92, 150, 3.2],
  ['el_guardian_de_runas', 762, 150, 3.2],
  ['el_conjurador_primigenio', 100, 310, 4],
  ['minotauro_de_fuego', 750, 310, 4],
  ['murcielago_etereo', 235, 215, 1.4],
  ['cuervo_de_ceniza', 622, 212, 1.5],
  ['esqueleto_aprendiz', 225, 300, 1.8],
  ['lobo_de_cristal', 625, 300, 1.8],
  ['slime_arcano', 278, 350, 1.5],
  ['hongo_errante', 578, 350, 1.5],
];

function dim({ canvas }: Camera, colour = '#0a0818c4'): void {
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, WIDTH, HEIGHT + 4);
}

function heading({ canvas }: Camera, text: string, y: number, size: number, colour: string): void {
  drawText(canvas, text, MIDDLE, y, { size, colour, family: SERIF, outline: INK });
}

function hint({ canvas }: Camera, text: string, y: number): void {
  drawText(canvas, text, MIDDLE, y, { size: 13, weight: 400, colour: MUTED });
}

export function drawTitle(camera: Camera): void {
  const { canvas } = camera;
  dim(camera, '#0a0818b0');
  stampGlow(camera, '#5c7bff', MIDDLE, 268, 190, '70');
  for (const [kind, x, y, zoom] of TITLE_CAST) {
    stamp(camera, `title ${kind}`, x, y, 42 * zoom, (paper) => {
      paper.scale(x > MIDDLE ? -zoom : zoom, zoom);
      paintFigure(paper, FIGURES[kind]);
    });
  }
  strokeCircle(canvas, MIDDLE, 268, 88, '#9fdcff50', 1.5);
  for (const [index, spell] of (
    ['fire_wand', 'ice_wand', 'nature_staff', 'wind_blades', 'shadow_dagger'] as const
  ).entries()) {
    const angle = (index * Math.PI * 2) / 5 - Math.PI / 2;
    stampFigure(
      camera,
      spell,
      ICONS[spell],
      MIDDLE + Math.cos(angle) * 88,
      268 + Math.sin(angle) * 88,
      1.2,
      angle + Math.PI / 2,
    );
  }
  stampFigure(camera, 'mage', MAGE, MIDDLE, 272, 3.4);
  heading(camera, 'SpellLoop', 82, 68, '#f2ecff');
  hint(camera, 'Outlast the night: twenty minutes, four bosses, one mage', 136);
  drawPanel(canvas, { x: MIDDLE - 110, y: 384, width: 220, height: 38 }, { fill: '#3d7bff', radius: 19 });
  drawText(canvas, 'Press Enter to begin', MIDDLE, 403.5, { size: 15 });
  hint(camera, 'Arrows or WASD move  ·  Spells cast themselves  ·  Gather gems to level up  ·  Esc pauses', 448);
}

export function drawLevelUp(camera: Camera): void {
  const { menu, player } = camera.world;
  dim(camera);
  heading(camera, `Level ${player.level}`, 62, 36, '#9fdcff');
  const cards = menu.choices.map((choice) => ({
    ...wordsFor(choice),
    icon(canvas: CanvasRenderingContext2D): void {
      canvas.scale(2, 2);
      paintFigure(canvas, ICONS['stat' in choice ? choice.stat : choice.spell]);
    },
  }));
  drawCards(camera.canvas, cards, { x: 40, y: 112, width: WIDTH - 80, height: 228, cursor: menu.cursor });
  drawBuild(camera, 358);
  hint(camera, 'Left and right to choose  ·  Enter to take', 452);
}

/** The spells, and under them the stats that have a level. */
function drawBuild(camera: Camera, top: number): void {
  const { stats } = camera.world.player;
  drawSpellSlots(camera, MIDDLE - 97.5, top);
  const owned = STAT_NAMES.filter((stat) => stats[stat] > 0);
  for (const [index, stat] of owned.entries()) {
    const x = MIDDLE + (index - (owned.length - 1) / 2) * 48;
    stampFigure(camera, stat, ICONS[stat], x - 9, top + 52, 0.6);
    drawText(camera.canvas, String(stats[stat]), x + 3, top + 53, { size: 12, align: 'left', colour: MUTED });
  }
}

export function drawPaused(camera: Camera): void {
  dim(camera);
  heading(camera, 'Paused', 170, 44, '#f2ecff');
  drawBuild(camera, 224);
  hint(camera, 'Esc or Enter to go on', 330);
}

export function drawGameOver(camera: Camera): void {
  const { canvas, world } = camera;
  const { name, number } = currentPhase(camera.machines);
  const hasWon = world.bossesDefeated >= BOSS_NAMES.length;
  dim(camera, '#12061ad8');
  heading(camera, hasWon ? 'A legend falls' : 'The night takes you', 84, 38, hasWon ? '#ffd24a' : '#ff6b7a');
  drawText(canvas, clockText(world.clockTicks / TICKS_PER_SECOND), MIDDLE, 160, { size: 62 });
  hint(camera, `Phase ${number}, ${name}  ·  Level ${world.player.level}  ·  ${world.kills} defeated`, 208);
  for (const [index, boss] of BOSS_NAMES.entries()) {
    canvas.globalAlpha = index < world.bossesDefeated ? 1 : 0.16;
    stampFigure(camera, boss, FIGURES[boss], MIDDLE + (index - 1.5) * 76, 270, 1.6);
  }
  canvas.globalAlpha = 1;
  drawBuild(camera, 324);
}
