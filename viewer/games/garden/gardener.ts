import type { Point } from 'retick/kit';
import { DASH, dashCooldownTicks } from '../../../machines/garden/data/gardener.ts';
import { GATHERING, REVIVAL } from '../../../machines/garden/data/party.ts';
import { isCoop, standing } from '../../../machines/garden/party.ts';
import { hasShield, isDashing } from '../../../machines/garden/player.ts';
import type { Player, World } from '../../../machines/garden/world.ts';
import { drawBar, drawText, strokeCircle } from '../shared/index.ts';
import { machete } from './icons.ts';
import {
  at,
  bothSides,
  type Canvas,
  CREAM,
  faded,
  flower,
  INK,
  oval,
  ring,
  shadow,
  shape,
  slab,
  stroke,
} from './paint.ts';
import { isSmall, textSize } from './reading.ts';
import { colourOf, type GardenFrame, nameOf, OUTFITS } from './seats.ts';

const SKIN = '#f6c9a0';
const LONE_OUTFIT = { overalls: '#3a6fd0', hat: '#f7dc82' };
const GHOST_OUTFIT = { overalls: '#d8f4ff', hat: '#d8f4ff' };
const FALL_TICKS = 40;

type Outfit = Readonly<typeof LONE_OUTFIT>;

export function outfitOf(world: World, { seat }: Player): Outfit {
  return isCoop(world) ? OUTFITS[seat]! : LONE_OUTFIT;
}

/** `stride` swings from -1 to 1 while walking. */
export function drawGardenerFigure(canvas: Canvas, { overalls, hat }: Outfit, facing: Point, stride: number): void {
  const look = facing.x * 3;
  bothSides((side) => slab(canvas, side * 4.5 - 3.5, 7 + side * stride * 2.5, 7, 7, '#e8b020', 2.5, 1.2));
  bothSides((side) => oval(canvas, side * 10, 2 - side * stride * 2, 3.4, 4.5, '#fdfaf0', 1.2));
  slab(canvas, -8.5, -5, 17, 15, overalls, 5);
  stroke(canvas, 'M-4-4v6h8v-6', '#ffffff90', 1.3);
  oval(canvas, look / 2, -9, 8, 7.5, facing.y < -0.9 ? '#8a5229' : SKIN);
  if (facing.y >= -0.9) bothSides((side) => oval(canvas, look + side * 3, -7, 1.2, 1.7, INK, 0));
  oval(canvas, 0, -15, 16, 5.5, hat);
  shape(canvas, 'M-8-16Q-8-26 0-26T8-16Q0-13-8-16Z', hat);
  stroke(canvas, 'M-7-17Q0-14.5 7-17', '#d8483a', 2.4);
  flower(canvas, 6, -19, 3.4, '#fff');
}

/** Whoever is away is not drawn. The local gardener is drawn last, so that a partner never hides it. */
export function drawGardeners(canvas: Canvas, frame: GardenFrame): void {
  const depth = ({ seat, y }: Player): number => (seat === frame.localPlayer ? 1e4 : y);
  const shown = frame.world.players.filter(({ away }) => !away).sort((a, b) => depth(a) - depth(b));
  for (const player of shown) (player.hearts > 0 ? drawStanding : drawFallen)(canvas, frame, player);
  if (isCoop(frame.world) && !frame.world.death) for (const player of shown) drawTag(canvas, frame, player);
}

/** The gardeners of a run that is being raced, while they are in this room. */
export function drawGhosts(canvas: Canvas, frame: GardenFrame): void {
  const { world, ghost } = frame;
  if (ghost?.world.level !== world.level || ghost.world.room !== world.room) return;
  for (const { x, y, facing, walking } of standing(ghost.world)) {
    const stride = walking ? Math.sin(ghost.world.clock / 3) : 0;
    faded(canvas, 0.55, () => at(canvas, x, y, () => drawGardenerFigure(canvas, GHOST_OUTFIT, facing, stride), 0, 1.1));
    drawText(canvas, 'Ghost', x, y - 44, { size: textSize(frame, 14), outline: INK });
  }
}

function drawTag(canvas: Canvas, frame: GardenFrame, player: Player): void {
  const { x, y, seat, hearts, leanedTicks } = player;
  const isLocal = seat === frame.localPlayer;
  const text = hearts > 0 ? nameOf(player, frame) : `${nameOf(player, frame)}: help!`;
  drawText(canvas, text, x, y - (isLocal ? 50 : 41) - (isSmall(frame) ? 5 : 0), {
    size: textSize(frame, 15),
    colour: colourOf(player),
    outline: INK,
  });
  if (isLocal) shape(canvas, `M${x - 6} ${y - 41}h12l-6 8Z`, colourOf(player));
  if (leanedTicks > 0) ring(canvas, x, y - 4, 30, leanedTicks / GATHERING.leanTicks, colourOf(player));
}

function drawFallen(canvas: Canvas, { world, tick }: GardenFrame, player: Player): void {
  const { x, y, seat, tendedTicks } = player;
  const { death, lastFallen, clock } = world;
  const fallen = death && seat === lastFallen ? Math.min(1, (tick - death.tick) / FALL_TICKS) : 1;
  if (!death) {
    faded(canvas, 0.2 + 0.08 * Math.sin(clock / 8), () => oval(canvas, x, y, REVIVAL.reach, REVIVAL.reach, CREAM, 0));
    ring(canvas, x, y, REVIVAL.reach, tendedTicks / REVIVAL.ticks, colourOf(player));
  }
  const draw = (): void => drawGardenerFigure(canvas, outfitOf(world, player), { x: 0, y: 1 }, 0);
  at(canvas, x, y - Math.sin(fallen * Math.PI) * 26, draw, fallen * Math.PI * 2.5, 1.1);
}

function drawStanding(canvas: Canvas, { world }: GardenFrame, player: Player): void {
  const { clock } = world;
  const { x, y, facing, seat } = player;
  const outfit = outfitOf(world, player);
  shadow(canvas, x, y + 14, 14);
  if (isDashing(world, player)) {
    const gone = DASH.ticks - (player.dashUntil - clock);
    for (let back = 2; back <= Math.min(gone, 6); back += 2) {
      const ghost = (): void => drawGardenerFigure(canvas, outfit, facing, 0);
      faded(canvas, 0.4 - back * 0.05, () =>
        at(canvas, x - facing.x * back * DASH.speed, y - facing.y * back * DASH.speed, ghost),
      );
    }
  }
  const stride = player.walking ? Math.sin(clock / 3) : 0;
  const draw = (): void => {
    drawGardenerFigure(canvas, outfit, facing, stride);
    if (world.effects.some((effect) => effect.kind === 'slash' && effect.seat === seat)) return;
    at(canvas, facing.x < 0 ? -11 : 11, 3, () => machete(canvas), facing.x < 0 ? -2.4 : -0.75, 0.7);
  };
  faded(canvas, clock < player.safeUntil && clock % 12 < 6 ? 0.45 : 1, () =>
    at(canvas, x, y - Math.abs(stride) * 1.5, draw, 0, 1.1),
  );
  if (hasShield(world, player)) {
    oval(canvas, x, y - 5, 26, 26, 'rgba(150, 220, 255, 0.16)', 0);
    strokeCircle(canvas, x, y - 5, 26, 'rgba(190, 235, 255, 0.85)', 1.8);
  }
  if (clock < player.dashReadyAt) {
    const ready = 1 - (player.dashReadyAt - clock) / dashCooldownTicks(player.genes);
    drawBar(canvas, { x: x - 12, y: y + 22, width: 24, height: 3.5 }, ready, '#9fdcff');
  }
}

/** The whole party, large and side by side. */
export function drawPortrait(canvas: Canvas, world: World, x: number, y: number): void {
  const count = world.players.length;
  const size = [3, 2.3, 1.8, 1.5][count - 1]!;
  for (const player of world.players) {
    const draw = (): void => {
      shadow(canvas, 0, 14.5, 14.5);
      at(canvas, 11, 3, () => machete(canvas), -0.9, 0.8);
      drawGardenerFigure(canvas, outfitOf(world, player), { x: 0, y: 1 }, 0);
    };
    at(canvas, x + (player.seat - (count - 1) / 2) * size * 28, y, draw, 0, size);
  }
}
