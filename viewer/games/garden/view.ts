import { defineView, type Frame } from 'retick/view';
import { type Charts, currentRoom, type SceneState, type World } from '../../../machines/garden/world.ts';
import { drawBackdrop } from './backdrop.ts';
import { drawFlyingDangers, drawGroundDangers } from './dangers.ts';
import { describe } from './describe.ts';
import { drawFixtures, drawGates } from './fixtures.ts';
import { drawGardeners, drawGhosts } from './gardener.ts';
import { drawHud } from './hud.ts';
import { music } from './music.ts';
import { drawMutationChoice } from './mutation-menu.ts';
import { at, type Canvas, faded, HEIGHT, ORIGIN, slab, WIDTH } from './paint.ts';
import { drawPest } from './pests.ts';
import { drawRoomStatus } from './room-status.ts';
import { drawDeath, drawLevelClear, drawPause, drawVictory } from './screens.ts';
import { ownPlayer } from './seats.ts';
import { sounds } from './sounds.ts';
import { moveAt } from './taps.ts';
import { drawTitle } from './title.ts';
import { drawCrossing, drawTotemChoice } from './totem-menu.ts';
import { drawClouds, drawEffect, drawSeed, drawWeapons } from './weapons.ts';
import { drawWeather } from './weather.ts';

const FADE_IN_TICKS = 10;
const JOLT_TICKS = 14;

function draw(canvas: Canvas, frame: Frame<World, Charts>): void {
  const { world, machines } = frame;
  const isIn = (scene: SceneState): boolean => machines.matches('scene', scene);
  slab(canvas, 0, 0, WIDTH, HEIGHT, '#16281a', 0, 0);
  if (isIn('title')) {
    drawTitle(canvas, frame);
    return;
  }
  const own = ownPlayer(frame);
  // A partner's hit does not shake a player's own screen.
  const sinceHit = world.clock - Math.max(...(own ? [own] : world.players).map(({ hitAt }) => hitAt ?? -JOLT_TICKS));
  const jolt = world.death ? 0 : Math.max(0, 1 - sinceHit / JOLT_TICKS);
  at(canvas, ORIGIN.x + Math.sin(sinceHit * 2.2) * 5 * jolt, ORIGIN.y, () => drawRoom(canvas, frame));
  wash(canvas, '#ff2020', world.death ? 0.22 : jolt * 0.22);
  wash(canvas, '#0c140c', 0.6 * (1 - (world.clock - world.enteredAt) / FADE_IN_TICKS));
  drawHud(canvas, frame);
  if (isIn('paused')) drawPause(canvas, frame);
  else if (isIn('mutationChoice') || isIn('chestChoice')) drawMutationChoice(canvas, frame);
  else if (isIn('totemChoice')) drawTotemChoice(canvas, frame);
  else if (isIn('crossed')) drawCrossing(canvas, frame);
  else if (isIn('levelClear')) drawLevelClear(canvas, frame);
  else if (isIn('death.buried')) drawDeath(canvas, frame);
  else if (isIn('victory')) drawVictory(canvas, frame);
}

function drawRoom(canvas: Canvas, frame: Frame<World, Charts>): void {
  const { world } = frame;
  drawBackdrop(canvas, currentRoom(world), world.level, frame.scale);
  drawGates(canvas, frame);
  at(canvas, -ORIGIN.x, -ORIGIN.y, () => drawWeather(canvas, world));
  drawClouds(canvas, world);
  drawGroundDangers(canvas, frame);
  drawFixtures(canvas, frame);
  // Under the pests, so that neither the status nor a banner covers a boss.
  at(canvas, -ORIGIN.x, -ORIGIN.y, () => drawRoomStatus(canvas, frame));
  for (const pest of [...world.pests].sort((a, b) => a.y - b.y)) drawPest(canvas, pest, frame);
  if (!world.death) drawWeapons(canvas, world);
  drawGhosts(canvas, frame);
  drawGardeners(canvas, frame);
  for (const seed of world.seeds) drawSeed(canvas, seed);
  for (const effect of world.effects) drawEffect(canvas, effect, frame);
  drawFlyingDangers(canvas, world);
}

/** Every room has this size and these doorways, so one stands for them all. */
function drawAnyRoom(canvas: Canvas): void {
  const room = { id: 0, kind: 'start', layout: 'lawn', doors: { up: 0, right: 0, down: 0, left: 0 } } as const;
  slab(canvas, 0, 0, WIDTH, HEIGHT, '#16281a', 0, 0);
  at(canvas, ORIGIN.x, ORIGIN.y, () => drawBackdrop(canvas, room, 1, canvas.getTransform().a));
}

function wash(canvas: Canvas, colour: string, alpha: number): void {
  if (alpha > 0) faded(canvas, alpha, () => slab(canvas, 0, 0, WIDTH, HEIGHT, colour, 0, 0));
}

export default defineView<World, Charts>({
  width: WIDTH,
  height: HEIGHT,
  draw,
  drawsGhost: true,
  moveAt,
  moveForms: false,
  sounds,
  music,
  describe,
  map: { left: -ORIGIN.x, top: -ORIGIN.y, width: WIDTH, height: HEIGHT, draw: drawAnyRoom },
  links({ totem, room }) {
    const { replay, tick = 0 } = totem?.room === room ? totem.ancestor : { replay: undefined };
    return replay === undefined ? [] : [{ label: 'Watch this ancestor die', replay, tick }];
  },
});
