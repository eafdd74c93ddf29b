import type { Frame } from 'retick/view';
import { flameLength } from '../../../machines/digdug/contacts.ts';
import { FIELD, SCENE } from '../../../machines/digdug/data.ts';
import { ahead, placeOf } from '../../../machines/digdug/grid.ts';
import {
  type Cell,
  type Charts,
  type Effect,
  type Enemy,
  enemyKey,
  rockKey,
  type World,
} from '../../../machines/digdug/world.ts';
import { COLOURS, type Display } from './display.ts';

export const FIGURES = {
  player: ['P', COLOURS.player],
  pooka: ['O', COLOURS.pooka],
  fygar: ['F', COLOURS.fygar],
  rock: ['R', COLOURS.rock],
  bonus: ['X', COLOURS.bonus],
  gem: ['♦', COLOURS.gem],
} as const;

const ACTOR_SIZE = 1.2;
const SIZE_A_STAGE = 0.4;
const BURST_TICKS = 22;
const EFFECT_COLOURS = { burst: COLOURS.text, crush: COLOURS.ember, pickup: COLOURS.gem, rubble: COLOURS.rock };

export function drawFigure(display: Display, name: keyof typeof FIGURES, place: Cell, size = ACTOR_SIZE): void {
  const [character, colour] = FIGURES[name];
  if (name === 'rock') display.fill({ x: place.x - 0.15, y: place.y }, 1.3, 1, '#474a55');
  else display.glow(place, colour, 1.3 * size);
  display.put(character, place, colour, name === 'rock' ? 1 : size);
}

export function drawField(display: Display, frame: Frame<World, Charts>): void {
  const { world, machines, tick } = frame;
  world.earth.forEach((row, index) => {
    for (const tunnel of row.matchAll(/ +/g))
      display.fill({ x: tunnel.index, y: FIELD.top + index }, tunnel[0].length, 1, COLOURS.black);
  });
  for (const pickup of world.pickups) drawFigure(display, pickup.kind, pickup);
  for (const rock of world.rocks) {
    const { x, y } = placeOf(rock);
    const shake = machines.matches(rockKey(rock), 'wobbling') ? (blinks(world.clockTicks, 3) ? 0.25 : -0.25) : 0;
    drawFigure(display, 'rock', { x: x + shake, y });
  }
  drawHose(display, world);
  for (const enemy of world.enemies) drawEnemy(display, frame, enemy);
  if (machines.matches('scene', 'lifeLost'))
    drawBurst(display, placeOf(world.player), tick - world.sceneTick, COLOURS.player);
  else drawPlayer(display, world);
  for (const effect of world.effects) drawEffect(display, effect, tick - effect.tick);
}

function blinks(ticks: number, period: number): boolean {
  return Math.floor(ticks / period) % 2 === 0;
}

function drawPlayer(display: Display, { player, hose }: World): void {
  const place = placeOf(player);
  drawFigure(display, 'player', place);
  if (hose) return;
  // The nozzle shows where the hose will go.
  const { x, y } = ahead(place, player.facing, player.facing === 'up' || player.facing === 'down' ? 0.6 : 0.8);
  display.fill({ x: x + 1 / 3, y: y + 0.4 }, 1 / 3, 0.2, COLOURS.text);
}

function drawHose(display: Display, { player, hose }: World): void {
  const character = player.facing === 'up' || player.facing === 'down' ? '|' : '=';
  const length = hose ? hose.length - (hose.target === null ? 0 : 1) : 0;
  for (let cells = 1; cells <= length; cells++)
    display.put(character, ahead(placeOf(player), player.facing, cells), COLOURS.text, character === '|' ? 1.4 : 1.2);
}

function drawEnemy(display: Display, { world, machines }: Frame<World, Charts>, enemy: Enemy): void {
  const place = placeOf(enemy);
  const state = machines.value(enemyKey(enemy));
  const flickers = blinks(world.clockTicks, 4);
  if (state === 'ghost') {
    display.glow(place, COLOURS.text);
    display.put('O', place, flickers ? '#ffffffd0' : '#ffffff70', ACTOR_SIZE);
    return;
  }
  drawFigure(display, enemy.kind, place, ACTOR_SIZE + enemy.inflation * SIZE_A_STAGE);
  if (state !== 'warning' && state !== 'burning') return;
  if (state === 'warning' && flickers) display.put('F', place, COLOURS.text, ACTOR_SIZE);
  for (let cells = 1; cells <= flameLength(world, enemy); cells++) {
    const cell = ahead(enemy, enemy.facing, cells);
    if (state === 'warning') display.put('.', { x: cell.x, y: cell.y - 0.3 }, COLOURS.ember);
    else {
      display.glow(cell, COLOURS.ember);
      display.put('~', { x: cell.x, y: cell.y + (flickers === (cells % 2 === 0) ? 0.1 : -0.1) }, COLOURS.fire, 1.4);
    }
  }
}

function drawEffect(display: Display, effect: Effect, age: number): void {
  drawBurst(display, effect, age, EFFECT_COLOURS[effect.kind]);
  if (effect.points === 0 || age >= SCENE.effectTicks) return;
  const text = String(effect.points);
  const x = Math.max(0, Math.min(FIELD.columns - text.length, effect.x - (text.length - 1) / 2));
  display.write(text, { x, y: effect.y - 0.7 - age / SCENE.effectTicks }, EFFECT_COLOURS[effect.kind]);
}

function drawBurst(display: Display, { x, y }: Cell, age: number, colour: string): void {
  const share = Math.min(1, age / BURST_TICKS);
  if (colour === COLOURS.player) display.put('*', { x, y }, colour, 1.4);
  for (let spark = 0; spark < 8 && share < 1; spark++) {
    const angle = (spark * Math.PI) / 4;
    const place = { x: x + Math.cos(angle) * share * 3, y: y + Math.sin(angle) * share * 1.8 };
    display.put('*', place, colour, 1 - share * 0.8);
  }
}
