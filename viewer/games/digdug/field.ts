import type { Frame } from 'retick/view';
import { flameLength } from '../../../machines/digdug/contacts.ts';
import { FIELD, SCENE } from '../../../machines/digdug/data.ts';
import { ahead, placeOf } from '../../../machines/digdug/grid.ts';
import { type Cell, type Effect, type Enemy, enemyKey, rockKey, type World } from '../../../machines/digdug/world.ts';
import { drawText, fillCircle, noise } from '../shared/index.ts';
import { drawBoulder, drawDrifter, drawFlint, drawFrost, drawPickup, drawProbe } from './figures.ts';
import { at, type Canvas, CELL, COLOURS, centreOf, drawGlow, fillShape, strokeLine } from './look.ts';

const FIGURE_SIZE = 1.15;
const BURST_COLOURS = { shatter: COLOURS.frost, crush: COLOURS.glow, pickup: COLOURS.gem, rubble: '#b3acc2' };

export function drawField(canvas: Canvas, frame: Frame<World>): void {
  const { world, machines, tick } = frame;
  drawTunnels(canvas, world.ice);
  for (const pickup of world.pickups) at(canvas, centreOf(pickup), () => drawPickup(canvas, pickup.kind, tick));
  drawJet(canvas, world);
  for (const enemy of world.enemies) drawEnemy(canvas, frame, enemy);
  drawPlayer(canvas, frame);
  for (const rock of world.rocks) {
    const state = machines.value(rockKey(rock));
    at(canvas, centreOf(placeOf(rock)), () => {
      if (state === 'wobbling') canvas.rotate(Math.sin(world.clockTicks * 0.9) * 0.22);
      drawBoulder(canvas, state !== 'resting');
    });
  }
  for (const effect of world.effects) drawEffect(canvas, effect, tick);
}

/** Every straight run of tunnel as one rounded bar: a pale rim first, then the dark. */
function drawTunnels(canvas: Canvas, ice: readonly string[]): void {
  for (const [rim, fill] of [
    [2.5, '#c8f0ff66'],
    [0.5, COLOURS.tunnel],
  ] as const) {
    const bar = (x: number, row: number, columns: number, rows: number): void => {
      const [left, top] = [x * CELL.width - rim, (row + FIELD.top) * CELL.height - rim + 1];
      canvas.roundRect(left, top, columns * CELL.width + rim * 2, rows * CELL.height + rim * 2 - 2, 6 + rim);
    };
    canvas.beginPath();
    ice.forEach((line, row) => {
      for (const run of line.matchAll(/ +/g)) {
        bar(run.index, row, run[0].length, 1);
        for (let x = run.index; x < run.index + run[0].length; x++) if (ice[row + 1]?.[x] === ' ') bar(x, row, 1, 2);
      }
    });
    canvas.fillStyle = fill;
    canvas.fill();
  }
}

function drawPlayer(canvas: Canvas, { world, machines, tick }: Frame<World>): void {
  const { player } = world;
  const age = tick - world.sceneTick;
  at(canvas, centreOf(placeOf(player)), () => {
    if (machines.matches('scene', 'lifeLost') || world.lives === 0) {
      drawBurst(canvas, 0, Math.min(1, age / 60), COLOURS.copper, 60);
      canvas.rotate(Math.min(age, 40) / 4);
      canvas.globalAlpha = Math.max(0.3, 1 - age / 60);
    } else drawGlow(canvas, 64, COLOURS.copper, '70');
    canvas.scale(FIGURE_SIZE, FIGURE_SIZE);
    drawProbe(canvas, player.facing, world.clockTicks, player.waitTicks > 0);
  });
}

function drawJet(canvas: Canvas, { jet, player, clockTicks }: World): void {
  if (!jet) return;
  const from = centreOf(placeOf(player));
  const to = centreOf(ahead(player, player.facing, jet.length + (jet.target === null ? 0.45 : 0)));
  strokeLine(canvas, '#59d6ff55', 10, [from.x, from.y, to.x, to.y]);
  strokeLine(canvas, COLOURS.frost, 3, [from.x, from.y, to.x, to.y]);
  for (let drop = 0; drop < 6 + jet.length * 4; drop++) {
    const share = (noise(drop) + clockTicks / 14) % 1;
    const spread = (noise(drop, 1) - 0.5) * 16 * share;
    const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
    fillCircle(canvas, x + spread, y + spread, 1.3, '#fff');
  }
}

function drawEnemy(canvas: Canvas, { world, machines }: Frame<World>, enemy: Enemy): void {
  const state = machines.value(enemyKey(enemy));
  const tick = enemy.frost > 0 ? 0 : world.clockTicks + enemy.id * 7;
  if (state === 'sparking' || state === 'burning') {
    const length = flameLength(world, enemy);
    for (let part = 2; part <= length * 3 + 1; part++) {
      drawFire(canvas, centreOf(ahead(enemy, enemy.facing, part / 3)), part, tick, state === 'burning');
    }
  }
  const paint = (): void => {
    if (enemy.kind === 'drifter') drawDrifter(canvas, tick, state === 'mist');
    else drawFlint(canvas, tick, state === 'sparking' || state === 'burning');
    if (enemy.frost > 0) drawFrost(canvas, enemy.frost);
  };
  at(canvas, centreOf(placeOf(enemy)), paint, FIGURE_SIZE);
}

/** Sparks mark the cells that are about to burn. */
function drawFire(canvas: Canvas, point: Cell, part: number, tick: number, burning: boolean): void {
  const flicker = noise(part, tick >> 1);
  at(canvas, point, () => {
    if (!burning) {
      fillCircle(canvas, 0, (flicker - 0.5) * 16, 1.5, part % 2 ? COLOURS.glow : COLOURS.flame);
      return;
    }
    drawGlow(canvas, 22, COLOURS.flame, '60');
    fillShape(canvas, COLOURS.flame, [-5, 11, -6, 3, flicker * 4 - 2, -6 - flicker * 9, 6, 3, 5, 11]);
    fillShape(canvas, COLOURS.glow, [-3, 11, 0, -flicker * 6, 3, 11]);
  });
}

function drawEffect(canvas: Canvas, effect: Effect, tick: number): void {
  const share = (tick - effect.tick) / SCENE.effectTicks;
  if (share >= 1) return;
  at(canvas, centreOf(effect), () => {
    drawBurst(canvas, effect.id, share, BURST_COLOURS[effect.kind], effect.kind === 'pickup' ? 24 : 48);
    if (effect.points === 0) return;
    canvas.globalAlpha = Math.min(1, 3 * (1 - share));
    drawText(canvas, `+${effect.points}`, 0, -16 - share * 18, { size: 16, outline: COLOURS.night });
  });
}

function drawBurst(canvas: Canvas, seed: number, share: number, colour: string, radius: number): void {
  const size = 5 * (1 - share);
  for (let shard = 0; shard < 14; shard++) {
    const angle = (shard / 14 + noise(seed, shard) / 10) * Math.PI * 2;
    const far = radius * Math.sqrt(share) * (0.4 + 0.6 * noise(seed, shard, 1));
    const [x, y] = [Math.cos(angle) * far, Math.sin(angle) * far + share * share * 14];
    fillShape(canvas, colour, [x, y - size, x + size * 0.6, y, x, y + size, x - size * 0.6, y]);
  }
}
