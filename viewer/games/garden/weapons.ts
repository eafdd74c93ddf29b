import { findById, type Point } from 'retick/kit';
import { PESTS, type PestKind } from '../../../machines/garden/data/pests.ts';
import { CLOUD_TICKS, SWEEP_TICKS, WEAPONS } from '../../../machines/garden/data/weapons.ts';
import { EFFECT_TICKS } from '../../../machines/garden/effects.ts';
import { standing } from '../../../machines/garden/party.ts';
import { orbitalPlace } from '../../../machines/garden/weapons/figures.ts';
import type { Effect, Player, Seed, Weapon, World } from '../../../machines/garden/world.ts';
import { drawText, noise, strokeCircle } from '../shared/index.ts';
import { claw, drawIcon, ICONS, machete, VINE, wingedSeed } from './icons.ts';
import {
  around,
  at,
  type Canvas,
  CREAM,
  faded,
  GENE,
  INK,
  leaf,
  oval,
  shape,
  star,
  stem,
  stroke,
  TURN,
} from './paint.ts';
import { textSize } from './reading.ts';
import type { GardenFrame } from './seats.ts';

/** Where each kind of graft sits on the gardener, as an angle from the right. Further copies take the other side. */
const GRAFT_ANGLES = { rippingArm: 0.45, randomArm: -0.15, homingArm: -0.75 };

export function drawClouds(canvas: Canvas, { clouds, clock }: World): void {
  const { range } = WEAPONS.poisonCloud;
  for (const { x, y, id, endsAt } of clouds) {
    const spread = Math.min(1, (CLOUD_TICKS - (endsAt - clock)) / 12);
    faded(canvas, Math.min(0.22, (endsAt - clock) / 120), () =>
      around(7, (angle) => {
        const turned = angle + id + clock / 90;
        const puff = range * spread * (0.52 + 0.05 * Math.sin(clock / 14 + angle * 3));
        oval(
          canvas,
          x + Math.cos(turned) * range * 0.48 * spread,
          y + Math.sin(turned) * range * 0.48 * spread,
          puff,
          puff,
          '#d2ffd0',
          0,
        );
      }),
    );
  }
}

export function drawWeapons(canvas: Canvas, world: World): void {
  for (const player of standing(world)) {
    for (const weapon of player.weapons)
      for (const index of weapon.copies.keys()) drawCopy(canvas, world, player, weapon, index);
  }
}

function drawCopy(canvas: Canvas, world: World, player: Player, weapon: Weapon, index: number): void {
  const { clock } = world;
  const { kind } = weapon;
  const { firedAt, pestId } = weapon.copies[index]!;
  const since = firedAt === null ? Number.POSITIVE_INFINITY : clock - firedAt;
  if (kind === 'cuttingOrbital' || kind === 'shootingOrbital') {
    const { x, y } = orbitalPlace(clock, player, weapon, index);
    const isLeaf = kind === 'cuttingOrbital';
    at(canvas, x, y, () => ICONS[kind](canvas), isLeaf ? clock / 3 : 0, isLeaf ? 1.1 : 0.8);
  } else if (kind === 'spinningBlade') {
    if (since <= SWEEP_TICKS) at(canvas, player.x, player.y, () => drawSweep(canvas), (since * TURN) / SWEEP_TICKS);
  } else if (kind === 'lightningRod') {
    const x = (index % 2 === 0 ? 1 : -1) * (4 + 7 * Math.floor(index / 2));
    stem(canvas, `M${player.x + x / 2} ${player.y - 22}l${x / 2} -17`, '#d98a4a', 1);
    oval(canvas, player.x + x, player.y - 40, 2.6, 2.6, since < 12 ? '#fff' : '#fff07a', 1);
  } else if (kind === 'rippingArm' || kind === 'randomArm' || kind === 'homingArm') {
    const lean = GRAFT_ANGLES[kind] + Math.sin(clock / 15 + index) * 0.12;
    const angle = index === 0 ? lean : Math.PI - lean;
    const held = pestId === null ? undefined : findById(world.pests, pestId);
    const tip = held ?? { x: player.x + Math.cos(angle) * 27, y: player.y + Math.sin(angle) * 27 };
    drawVine(canvas, player, tip, held ? Math.sin(clock / 2) * 14 : 7);
    if (kind !== 'rippingArm') drawIcon(canvas, kind, tip.x, tip.y, 0.55);
    else at(canvas, tip.x, tip.y, () => claw(canvas), Math.atan2(tip.y - player.y, tip.x - player.x), held ? 1.5 : 0.7);
  }
}

function drawVine(canvas: Canvas, from: Point, to: Point, sag: number): void {
  stem(canvas, `M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${(from.y + to.y) / 2 + sag} ${to.x} ${to.y}`, VINE, 2.5);
}

function drawSweep(canvas: Canvas): void {
  const { range } = WEAPONS.spinningBlade;
  for (const trail of [0.5, 1, 1.5]) {
    shape(
      canvas,
      `M0 0H${range}A${range} ${range} 0 0 0 ${Math.cos(trail) * range} ${-Math.sin(trail) * range}Z`,
      '#ffffff24',
      0,
    );
  }
  stem(canvas, `M0 0H${range - 30}`, '#b9874f', 3);
  shape(canvas, `M${range - 42} -3Q${range + 6} -12 ${range} 34Q${range - 10} 6 ${range - 42} 5Z`, '#e4ebf0');
}

export function drawSeed(canvas: Canvas, { x, y, vx, vy, weapon, ticksLeft }: Seed): void {
  const draw = (): void => {
    if (weapon === 'homingArm') wingedSeed(canvas);
    else if (weapon === 'seekerLeaf') at(canvas, 0, 0, () => ICONS.cuttingOrbital(canvas), ticksLeft / 2);
    else if (weapon === 'randomArm' || weapon === 'thornWheel') shape(canvas, 'M9 0L-7-3V3Z', '#e9ffd0', 1);
    else oval(canvas, 0, 0, 5.5, 5, '#c8fa8c', 1.2);
  };
  at(canvas, x, y, draw, Math.atan2(vy, vx), 0.85);
}

export function drawEffect(canvas: Canvas, effect: Effect, frame: GardenFrame): void {
  const { clock, players } = frame.world;
  const player = players[effect.seat]!;
  const { id, kind, x, y, detail } = effect;
  const age = (clock - effect.madeAt) / EFFECT_TICKS[kind];
  if (kind === 'slash') at(canvas, player.x, player.y, () => drawSlash(canvas, age), Number(detail));
  else if (kind === 'bolt') at(canvas, x, y, () => faded(canvas, 1.4 - age, () => drawBolt(canvas, id)));
  else if (kind === 'wave')
    at(canvas, x, y, () => faded(canvas, 1.2 - age, () => drawWave(canvas, Number(detail) * Math.sqrt(age))));
  else if (kind === 'splat') drawSplat(canvas, effect, age, player);
  else
    faded(canvas, 4 - 4 * age, () =>
      drawText(canvas, String(detail), x, y - 34 - age * 24, {
        size: textSize(frame, 17),
        colour: CREAM,
        outline: INK,
      }),
    );
}

function drawSlash(canvas: Canvas, age: number): void {
  const { range } = WEAPONS.machete;
  const [tipX, tipY] = [Math.cos(1.15) * range, Math.sin(1.15) * range];
  const crescent = `M${tipX} ${-tipY}A${range} ${range} 0 0 1 ${tipX} ${tipY}Q${range * 1.02} 0 ${tipX} ${-tipY}Z`;
  faded(canvas, 1.1 - age, () => shape(canvas, crescent, '#fff', 0));
  canvas.rotate(-1.15 + Math.min(1, age * 1.5) * 2.3);
  at(canvas, 28, 0, () => machete(canvas), 0, 1.45);
}

function drawWave(canvas: Canvas, radius: number): void {
  strokeCircle(canvas, 0, 0, radius, VINE, 4);
  around(16, (angle) => leaf(canvas, Math.cos(angle) * radius, Math.sin(angle) * radius, 18, angle + 0.9, VINE));
}

function drawBolt(canvas: Canvas, id: number): void {
  const kinks = Array.from({ length: 15 }, (_, step) => `L${(noise(id, step) - 0.5) * 40} ${-30 - step * 34}`);
  stroke(canvas, `M0 0${kinks.join('')}`, 'rgba(255, 240, 120, 0.5)', 9);
  stroke(canvas, `M0 0${kinks.join('')}`, '#fff', 3);
  star(canvas, 8, WEAPONS.lightningRod.range + 4, 11, '#fff7b0', 0);
}

/** A burst of leaves, and the pest's XP flying to the gardener. */
function drawSplat(canvas: Canvas, { id, x, y, detail }: Effect, age: number, player: Point): void {
  const { radius } = PESTS[detail as PestKind];
  const reach = radius * (0.6 + 2 * Math.sqrt(age));
  faded(canvas, 0.7 - age * 2, () => oval(canvas, x, y, reach, reach, '#fff', 0));
  faded(canvas, 2 - 2 * age, () =>
    around(Math.round(radius / 2), (angle, index) => {
      const far = reach * (0.6 + noise(id, index));
      leaf(
        canvas,
        x + Math.cos(angle) * far,
        y + Math.sin(angle) * far,
        9,
        angle + age * 5,
        index % 2 ? '#d6f58a' : '#3f8a3c',
        0.6,
      );
    }),
  );
  const flown = age * age;
  at(
    canvas,
    x + (player.x - x) * flown,
    y + (player.y - y) * flown - Math.sin(age * Math.PI) * 26,
    () => star(canvas, 4, 7, 3, GENE, 0.8),
    age * 6,
  );
}
