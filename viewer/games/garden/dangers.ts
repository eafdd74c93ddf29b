import type { Frame } from 'retick/view';
import { SAW_RADIUS } from '../../../machines/garden/data/levels.ts';
import { CHARGE, PESTS } from '../../../machines/garden/data/pests.ts';
import { ROOM, TILE } from '../../../machines/garden/data/room.ts';
import { bossState, findBoss } from '../../../machines/garden/pests/boss.ts';
import type { Charts, Hazard, Pest, PestShot, Saw, World } from '../../../machines/garden/world.ts';
import { drawPanel, noise, strokeCircle } from '../shared/index.ts';
import { around, at, type Canvas, DANGER, faded, oval, shape, slab, star, stem, stroke } from './paint.ts';
import { jaws } from './plants.ts';

const SHOT_COLOURS = { sting: '#ff7a1a', spore: '#ff4fa8', slime: '#c455ff', petal: '#ff5f8a' };

/** Warnings and dangerous ground, which lie under everything that stands. */
export function drawGroundDangers(canvas: Canvas, { world, machines }: Frame<World, Charts>): void {
  canvas.save();
  canvas.beginPath();
  canvas.rect(0, 0, ROOM.width, ROOM.height);
  canvas.clip();
  for (const hazard of world.hazards) {
    const draw = world.clock < hazard.armedAt ? drawWarning : drawLiveHazard;
    at(canvas, hazard.x, hazard.y, () => draw(canvas, hazard, world.clock));
  }
  for (const pest of world.pests) {
    if (pest.kind === 'flytrap' && pest.doing === 'winding') drawTendril(canvas, pest, world);
    if (pest.kind === 'beetle' && pest.doing === 'winding')
      drawLane(canvas, pest, CHARGE.speed * CHARGE.ticks, world.clock);
  }
  if (bossState(machines).move === 'aiming') drawLane(canvas, findBoss(world)!, ROOM.width, world.clock);
  canvas.restore();
}

/** It creeps from a flytrap to the ground that it will bite. */
function drawTendril(canvas: Canvas, { x, y, doingUntil }: Pest, { hazards, clock }: World): void {
  const bite = hazards.find(({ kind, armedAt }) => kind === 'bite' && armedAt === doingUntil);
  if (!bite) return;
  const grown = Math.min(1, (clock - bite.madeAt) / (bite.armedAt - bite.madeAt));
  const [dx, dy] = [(bite.x - x) * grown, (bite.y - y) * grown];
  stem(
    canvas,
    `M${x} ${y}q${dx / 4 - dy / 8} ${dy / 4 + dx / 8} ${dx / 2} ${dy / 2}t${dx / 2} ${dy / 2}`,
    '#3fae4c',
    3,
  );
}

function drawLane(canvas: Canvas, { x, y, aim, kind }: Pest, length: number, clock: number): void {
  const { radius } = PESTS[kind];
  const draw = (): void => {
    const box = { x: 0, y: -radius, width: length + radius, height: 2 * radius };
    drawPanel(canvas, box, { fill: 'rgba(255, 40, 40, 0.3)', edge: DANGER, edgeWidth: 2, radius });
    for (let along = radius + ((clock * 2) % 36); along < length; along += 36) {
      stroke(
        canvas,
        `M${along} ${-radius / 2}l${radius / 2} ${radius / 2}l${-radius / 2} ${radius / 2}`,
        '#ffffffb0',
        3,
      );
    }
  };
  at(canvas, x, y, draw, Math.atan2(aim.y, aim.x));
}

/** A red outline that fills up, and strikes when it is full. */
function drawWarning(
  canvas: Canvas,
  { kind, radius, halfWidth, halfHeight, madeAt, armedAt }: Hazard,
  clock: number,
): void {
  const due = (clock - madeAt) / (armedAt - madeAt);
  const [reachX, reachY] = [halfWidth + radius, halfHeight + radius];
  const box = { x: -reachX, y: -reachY, width: 2 * reachX, height: 2 * reachY };
  drawPanel(canvas, box, { fill: 'rgba(255, 40, 40, 0.2)', edge: DANGER, edgeWidth: 2.5, radius });
  const inset = Math.min(reachX, reachY) * (1 - due);
  slab(
    canvas,
    inset - reachX,
    inset - reachY,
    2 * (reachX - inset),
    2 * (reachY - inset),
    'rgba(255, 40, 40, 0.36)',
    radius * due,
    0,
  );
  if (kind === 'hail') at(canvas, 0, -260 * (1 - due * due), () => star(canvas, 5, 11, 9, '#e6f6ff'), due * 5);
  if (kind === 'poison' || kind === 'honey')
    oval(canvas, 0, -170 * (1 - due * due), 6, 7.5, kind === 'honey' ? '#ffae1f' : '#6a24a0');
}

function drawLiveHazard(canvas: Canvas, hazard: Hazard, clock: number): void {
  const { id, kind, radius, armedAt, endsAt } = hazard;
  const age = clock - armedAt;
  if (kind === 'spikes') drawSpikes(canvas, hazard, Math.min(1, (age + 1) / 3, (endsAt - clock + 1) / 5));
  else if (kind === 'bite') at(canvas, 0, 0, () => jaws(canvas, Math.max(0, 1 - age / 4)), -Math.PI / 2, 1.9);
  else if (kind === 'landing' || kind === 'hail') strokeCircle(canvas, 0, 0, radius + age * 3, '#fff3d6', 7);
  else if (kind === 'root') {
    oval(canvas, 0, 4, radius, radius * 0.7, '#4a3320', 0);
    canvas.scale(1, Math.min(1, (age + 1) / 4, (endsAt - clock + 1) / 6));
    shape(canvas, 'M-16 8L-17-16L-7-2L1-38L8-2L18-20L16 8Q0 14-16 8Z', '#dcb887');
  } else if (kind === 'slime') {
    faded(canvas, Math.min(0.5, (endsAt - clock) / 80), () => {
      oval(canvas, 0, 0, radius, radius * 0.85, '#d9f5e6', 0, id);
      oval(canvas, -radius / 4, -radius / 3, radius / 3, radius / 8, '#fff', 0);
    });
  } else faded(canvas, 0.35 + (endsAt - clock) / 20, () => drawPuddle(canvas, hazard, clock));
}

function drawPuddle(canvas: Canvas, { id, kind, radius }: Hazard, clock: number): void {
  const [fill, bubbles] = kind === 'honey' ? ['#f08a12', '#ffdf7a'] : ['#8a2fc9', '#dba6ff'];
  oval(canvas, 0, 0, radius, radius, fill, 0);
  strokeCircle(canvas, 0, 0, radius, DANGER, 2.5);
  around(6, (angle, index) => {
    const reach = radius * (0.25 + 0.45 * noise(id, index));
    strokeCircle(
      canvas,
      Math.cos(angle) * reach,
      Math.sin(angle) * reach,
      ((clock + index * 11) % 36) / 6,
      bubbles,
      1.6,
    );
  });
}

function drawSpikes(canvas: Canvas, { halfWidth, halfHeight }: Hazard, raised: number): void {
  slab(canvas, -halfWidth, -halfHeight, 2 * halfWidth, 2 * halfHeight, 'rgba(150, 20, 20, 0.6)', 0, 0);
  const spikes: string[] = [];
  for (let x = -halfWidth; x < halfWidth; x += TILE) {
    for (let y = -halfHeight; y < halfHeight; y += TILE) {
      for (const hole of [12, 28]) spikes.push(`M${x + hole - 5} ${y + hole + 4}l5 ${-18 * raised}l5 ${18 * raised}Z`);
    }
  }
  shape(canvas, spikes.join(''), '#f2f5f7', 1.2);
}

export function drawFlyingDangers(canvas: Canvas, { shots, saws, clock }: World): void {
  for (const saw of saws) drawSaw(canvas, saw, clock);
  for (const shot of shots) at(canvas, shot.x, shot.y, () => drawShot(canvas, shot), Math.atan2(shot.vy, shot.vx));
}

function drawSaw(canvas: Canvas, { x, y, vx, vy, armedAt }: Saw, clock: number): void {
  const isWaiting = clock < armedAt;
  if (isWaiting) stroke(canvas, `M${x} ${y}l${vx * 36} ${vy * 36}`, 'rgba(255, 40, 40, 0.5)', 8);
  const draw = (): void => {
    oval(canvas, 0, 0, SAW_RADIUS + 6, SAW_RADIUS + 6, 'rgba(255, 40, 40, 0.4)', 0);
    star(canvas, 12, SAW_RADIUS + 3, SAW_RADIUS - 3, '#e4e9ee');
    stroke(canvas, 'M-9 0a9 9 0 0 1 9-9M9 0a9 9 0 0 1-9 9', '#7f8b96', 2);
    oval(canvas, 0, 0, 4.5, 4.5, DANGER);
  };
  at(canvas, x, y, draw, clock / (isWaiting ? 14 : 3));
}

/** Every shot that hurts is warm in colour, with a white heart. */
function drawShot(canvas: Canvas, { kind }: PestShot): void {
  const [length, width] = kind === 'sting' ? [10, 5] : kind === 'petal' ? [9, 6] : [7, 7];
  oval(canvas, 0, 0, length + 3.5, width + 3.5, 'rgba(255, 40, 40, 0.3)', 0);
  oval(canvas, 0, 0, length, width, SHOT_COLOURS[kind]);
  oval(canvas, 1, 0, length / 2, width / 2.2, '#fff', 0);
}
