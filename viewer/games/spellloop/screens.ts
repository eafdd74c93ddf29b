import { BOSS_NAMES, type Kind } from '../../../machines/spellloop/data/enemies.ts';
import { STAT_NAMES } from '../../../machines/spellloop/data/player.ts';
import { ICONS } from './art/icons.ts';
import { paintFigure } from './art/layers.ts';
import { MAGE } from './art/leads.ts';
import type { Camera } from './camera.ts';
import { FIGURES } from './creatures.ts';
import { drawSpellSlots } from './hud.ts';
import { dim, GOLD, heading, hint, MIDDLE, MUTED, write } from './lettering.ts';
import { drawChoices, drawFirstSpells } from './menus.ts';
import { stamp, stampFigure, stampGlow } from './sprites.ts';
import { nameOf, SPELL_WORDS } from './words.ts';

/** Who stands where on the title screen, and how large. On a phone the menu needs the room of all but two. */
const TITLE_CAST: readonly (readonly [Kind, x: number, y: number, zoom: number])[] = [
  ['el_corazon_del_vacio', 76, 130, 3.2],
  ['el_guardian_de_runas', 778, 130, 3.2],
  ['el_conjurador_primigenio', 96, 300, 4],
  ['minotauro_de_fuego', 756, 300, 4],
  ['murcielago_etereo', 180, 180, 1.4],
  ['cuervo_de_ceniza', 672, 180, 1.5],
  ['slime_arcano', 160, 392, 1.5],
  ['hongo_errante', 690, 392, 1.5],
];

export function drawTitle(camera: Camera): void {
  const { isSmall, isTouch, world } = camera;
  dim(camera, '#0a0818b0');
  stampGlow(camera, '#5c7bff', MIDDLE, 150, 250, '60');
  for (const [kind, x, y, zoom] of isSmall ? TITLE_CAST.slice(0, 2) : TITLE_CAST) {
    stamp(camera, `title ${kind}`, x, y, 42 * zoom, (paper) => {
      paper.scale(x > MIDDLE ? -zoom : zoom, zoom);
      paintFigure(paper, FIGURES[kind]);
    });
  }
  stampFigure(camera, 'mage', MAGE, MIDDLE - 228, 60, 2.4);
  heading(camera, 'SpellLoop', 58, 64, '#f2ecff');
  drawFirstSpells(camera);
  const spell = world.player.spells[0]!.name;
  const { text, colour } = SPELL_WORDS[spell];
  write(camera, `${nameOf(spell)}: ${text.toLowerCase()}`, MIDDLE, 222, { size: 14, colour });
  drawChoices(camera);
  if (isTouch) hint(camera, 'Tap a spell, then a mode. Walk with the pad');
  else {
    hint(camera, 'Left and right: first spell  ·  Up and down: mode  ·  Enter begins', 434);
    hint(camera, 'Arrows or WASD move  ·  Spells cast themselves  ·  Gather gems to level up  ·  Esc pauses');
  }
}

function hintAtChoices(camera: Camera): void {
  hint(camera, camera.isTouch ? 'Tap a card to take it' : 'Arrows to choose  ·  Enter or a click to take');
}

export function drawLevelUp(camera: Camera): void {
  dim(camera);
  heading(camera, `Level ${camera.world.player.level}`, 35, 34, '#9fdcff');
  drawChoices(camera);
  if (!camera.isSmall) drawBuild(camera, 402);
  hintAtChoices(camera);
}

/** The spells, and beside them the stats that have a level. */
function drawBuild(camera: Camera, top: number): void {
  const { stats } = camera.world.player;
  const owned = STAT_NAMES.filter((stat) => stats[stat] > 0);
  const [spellsWidth, statWidth] = camera.isSmall ? [270, 68] : [210, 44];
  const left = MIDDLE - (spellsWidth + owned.length * statWidth) / 2;
  drawSpellSlots(camera, left, top);
  for (const [index, stat] of owned.entries()) {
    const x = left + spellsWidth + index * statWidth + 12;
    stampFigure(camera, stat, ICONS[stat], x, top + 17, 0.7);
    write(camera, String(stats[stat]), x + 12, top + 18, { size: 12, align: 'left', colour: MUTED });
  }
}

export function drawPaused(camera: Camera): void {
  dim(camera);
  heading(camera, 'Paused', 170, 44, '#f2ecff');
  drawBuild(camera, 230);
  hint(camera, camera.isTouch ? 'Tap the picture to go on' : 'Esc or Enter to go on', 320);
}

export function drawVictory(camera: Camera): void {
  dim(camera);
  stampGlow(camera, GOLD, MIDDLE, 110, 250, '50');
  heading(camera, 'Victory', 62, 60, GOLD);
  for (const [index, boss] of BOSS_NAMES.entries())
    stampFigure(camera, boss, FIGURES[boss], MIDDLE + (index - 1.5) * 100, 150, 2.2);
  hint(camera, 'The last of the four has fallen', 220);
  drawChoices(camera);
  hintAtChoices(camera);
}
