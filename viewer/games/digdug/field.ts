import type { Frame } from 'retick/view';
import { flameLength } from '../../../machines/digdug/contacts.ts';
import { FIELD, SCENE } from '../../../machines/digdug/data.ts';
import { ahead, placeOf } from '../../../machines/digdug/grid.ts';
import { depthFactor } from '../../../machines/digdug/score.ts';
import {
  type Cell,
  type Charts,
  type Effect,
  type Enemy,
  enemyKey,
  type Player,
  rockKey,
  type World,
} from '../../../machines/digdug/world.ts';
import { COLOURS, type Display } from './display.ts';
import { drawings } from './drawings.ts';
import { clamp, MIDDLE, PHONE_ZOOM } from './layout.ts';
import { letters } from './letters.ts';
import { blinks, type Look } from './look.ts';

type GameFrame = Frame<World, Charts>;

const BURST_TICKS = 22;
const EFFECT_COLOURS = { burst: COLOURS.text, crush: COLOURS.ember, pickup: COLOURS.gem, rubble: COLOURS.rock };

export function lookOf(world: World): Look {
  return world.letters ? letters : drawings;
}

export function drawField(display: Display, frame: GameFrame): void {
  const { world, machines, tick } = frame;
  const { player, hose } = world;
  const look = lookOf(world);
  look.ground(display, world.earth, world.round);
  if (world.mode === 'endless') drawDepthFactors(display, world);
  for (const pickup of world.pickups) look.figure(display, pickup.kind, pickup);
  for (const rock of world.rocks) {
    const { x, y } = placeOf(rock);
    const shake = machines.matches(rockKey(rock), 'wobbling') ? (blinks(world.clockTicks, 3) ? 0.2 : -0.2) : 0;
    look.figure(display, 'rock', { x: x + shake, y });
  }
  drawRival(display, frame);
  if (hose) look.hose(display, placeOf(player), player.facing, hose.length - (hose.target === null ? 0 : 0.5));
  for (const enemy of world.enemies) drawEnemy(display, frame, enemy);
  if (machines.matches('scene', 'lifeLost')) {
    display.put('*', placeOf(player), COLOURS.player, 1.4);
    drawBurst(display, placeOf(player), tick - world.sceneTick, COLOURS.player);
  } else {
    const ticks = player.waitTicks > 0 || hose ? world.clockTicks * 3 : 0;
    look.figure(display, 'player', placeOf(player), { facing: player.facing, ticks });
  }
  for (const effect of world.effects) drawBurst(display, effect, tick - effect.tick, EFFECT_COLOURS[effect.kind]);
  for (const effect of world.effects) drawPoints(display, effect, tick - effect.tick);
}

/** On a phone, which shows a part of the field: a small figure at the edge for whoever is out of sight. */
export function drawOutOfSight(display: Display, frame: GameFrame, focus: Cell): void {
  const [across, down] = [MIDDLE.x / PHONE_ZOOM, MIDDLE.y / PHONE_ZOOM - 1];
  const rival = rivalOf(frame);
  const others = frame.world.enemies.map((enemy) => [enemy.kind, placeOf(enemy)] as const);
  display.canvas.globalAlpha = 0.75;
  for (const [name, { x, y }] of [...others, ...(rival ? [['player', placeOf(rival)] as const] : [])]) {
    if (Math.abs(x + 0.5 - focus.x) < across && Math.abs(y + 0.5 - focus.y) < down) continue;
    const edge = {
      x: clamp(x, focus.x - across + 0.1, focus.x + across - 1.1),
      y: clamp(y, focus.y - down - 0.1, focus.y + down - 0.9),
    };
    lookOf(frame.world).figure(display, name, edge, { size: 0.55 });
  }
  display.canvas.globalAlpha = 1;
}

/** The raced run's player, while that is on the same map. */
function rivalOf({ world, ghost }: GameFrame): Player | undefined {
  return ghost?.world.round === world.round && ghost.world.mode === world.mode ? ghost.world.player : undefined;
}

function drawRival(display: Display, frame: GameFrame): void {
  const rival = rivalOf(frame);
  if (!rival) return;
  const place = placeOf(rival);
  display.canvas.globalAlpha = 0.55;
  lookOf(frame.world).figure(display, 'player', place, { facing: rival.facing });
  display.centre('Rival', place.y - 0.85, COLOURS.text, 0.6, place.x + 0.5);
  display.canvas.globalAlpha = 1;
}

function drawDepthFactors(display: Display, world: World): void {
  for (let y = FIELD.top; y < FIELD.bottom; y += FIELD.layerRows) {
    for (const x of [2, MIDDLE.x - 3, FIELD.columns - 2]) {
      const isDugAway = world.earth[y + 1 - FIELD.top]!.slice(x - 1, x + 1).includes(' ');
      if (!isDugAway) display.centre(`×${depthFactor(world, y)}`, y + 1, '#ffffff50', 1, x);
    }
  }
}

function drawEnemy(display: Display, { world, machines }: GameFrame, enemy: Enemy): void {
  const { kind, facing, inflation } = enemy;
  const look = lookOf(world);
  const state = machines.value(enemyKey(enemy));
  const ticks = world.clockTicks + enemy.id * 7;
  if (state === 'burning') look.flame(display, enemy, facing, flameLength(world, enemy), ticks);
  if (state === 'warning') {
    for (let cells = 1; cells <= flameLength(world, enemy); cells++)
      display.put('*', ahead(enemy, facing, cells), COLOURS.ember, blinks(ticks + cells * 2, 4) ? 0.5 : 0.3);
  }
  const pose = { facing, ticks, inflation, isFaded: state === 'ghost', isHot: state === 'warning' };
  look.figure(display, kind, placeOf(enemy), pose);
}

function drawPoints(display: Display, effect: Effect, age: number): void {
  if (effect.points === 0 || age >= SCENE.effectTicks) return;
  const text = effect.chain > 1 ? `Chain ${effect.chain}! ${effect.points}` : String(effect.points);
  const middle = clamp(effect.x + 0.5, text.length / 2, FIELD.columns - text.length / 2);
  // A chain's later links are written lower, so that they do not cover the first.
  const y = effect.y - 0.9 - age / SCENE.effectTicks + Math.max(0, effect.chain - 1) * 0.8;
  display.centre(text, y + 0.08, COLOURS.black, 1, middle + 0.12);
  display.centre(text, y, COLOURS.text, 1, middle);
}

function drawBurst(display: Display, { x, y }: Cell, age: number, colour: string): void {
  const share = age / BURST_TICKS;
  if (share >= 1) return;
  display.glow({ x, y }, colour, 4 * (1 - share) + 0.1);
  for (let spark = 0; spark < 8; spark++) {
    const angle = (spark * Math.PI) / 4;
    const place = { x: x + Math.cos(angle) * share * 3, y: y + Math.sin(angle) * share * 1.8 };
    display.put('*', place, colour, 1 - share * 0.8);
  }
}
