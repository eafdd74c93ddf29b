import type { Point } from 'retick/kit';
import type { View } from 'retick/view';
import { FIRST_SPELLS } from '../../../machines/spellloop/data/spells.ts';
import type { Charts, Choice, SceneState, World } from '../../../machines/spellloop/world.ts';
import { type Box, drawPanel, fillCircle } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { type Camera, type Fit, fitTo } from './camera.ts';
import { GOLD, MIDDLE, write } from './lettering.ts';
import { stampFigure, stampGlow } from './sprites.ts';
import { SPELL_WORDS, wordsFor } from './words.ts';

/** Where a menu's choice stands. Drawing and tapping both ask here. */
export function choiceBox({ isSmall }: Fit, scene: SceneState, index: number): Box {
  const isUpgrade = scene === 'levelUp';
  const width = isSmall ? 820 : isUpgrade ? 560 : 440;
  const height = isSmall ? 86 : 74;
  return { x: MIDDLE - width / 2, y: (isUpgrade ? 66 : 250) + index * (height + 7), width, height };
}

export function firstSpellBox({ isSmall }: Fit, index: number): Box {
  const [width, height] = isSmall ? [104, 88] : [68, 68];
  return { x: MIDDLE + (index - FIRST_SPELLS.length / 2) * (width + 10) + 5, y: 196 - height, width, height };
}

function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

export const moveAt: NonNullable<View<World, Charts>['moveAt']> = (point, { menu }, machines, display) => {
  const scene = machines.value('scene')!;
  if (scene === 'paused') return { name: 'choose', args: [0] };
  const fit = fitTo(display);
  const index = menu.choices.findIndex((_, place) => contains(choiceBox(fit, scene, place), point));
  if (index >= 0) return { name: 'choose', args: [index] };
  const spell = scene === 'title' && FIRST_SPELLS.find((_, place) => contains(firstSpellBox(fit, place), point));
  return spell ? { name: 'first_spell', args: [spell] } : undefined;
};

function drawTile({ canvas }: Camera, box: Box, colour: string, isMarked: boolean): void {
  drawPanel(canvas, box, { fill: '#181a2bf0', edge: isMarked ? colour : '#ffffff28', edgeWidth: isMarked ? 3 : 1.5 });
  if (isMarked) drawPanel(canvas, box, { fill: `${colour}22` });
}

function iconOf(choice: Choice): keyof typeof ICONS {
  if ('mode' in choice) return choice.mode === 'rush' ? 'haste' : 'night';
  if ('goesOn' in choice) return choice.goesOn ? 'night' : 'light_beam';
  return 'stat' in choice ? choice.stat : 'spell' in choice ? choice.spell : choice.evolution;
}

export function drawChoices(camera: Camera): void {
  const { canvas, world, machines, ghost, leastText } = camera;
  for (const [index, choice] of world.menu.choices.entries()) {
    const box = choiceBox(camera, machines.value('scene')!, index);
    const { title, tag, text, colour } = wordsFor(choice, world);
    const isRivals = 'mode' in choice && choice.mode === ghost?.world.mode;
    const [left, right, middle] = [box.x + 84, box.x + box.width - 16, box.y + box.height / 2];
    const apart = Math.max(13, leastText * 0.7);
    const icon = iconOf(choice);
    drawTile(camera, box, colour, index === world.menu.cursor);
    if ('evolution' in choice) stampGlow(camera, GOLD, box.x + 42, middle, 40, 'e0');
    else fillCircle(canvas, box.x + 42, middle, 28, `${colour}28`);
    stampFigure(camera, icon, ICONS[icon], box.x + 42, middle, 1.5);
    write(camera, title, left, middle - apart, { size: Math.max(19, leastText + 2), align: 'left' });
    const style = { size: 12, colour, align: 'right', maxWidth: box.width * 0.54 } as const;
    write(camera, isRivals ? 'The run to beat' : tag, right, middle - apart, style);
    write(camera, text, left, middle + apart, {
      size: 14,
      weight: 400,
      colour: '#cfd3e6',
      align: 'left',
      maxWidth: right - left,
    });
  }
}

export function drawFirstSpells(camera: Camera): void {
  for (const [index, spell] of FIRST_SPELLS.entries()) {
    const box = firstSpellBox(camera, index);
    drawTile(camera, box, SPELL_WORDS[spell].colour, spell === camera.world.player.spells[0]?.name);
    stampFigure(camera, spell, ICONS[spell], box.x + box.width / 2, box.y + box.height / 2, box.height / 44);
  }
}
