import { clamp, type Point } from 'retick/kit';
import type { Display, Frame } from 'retick/view';
import type { Charts, World } from '../../../machines/spellloop/world.ts';
import type { Box } from '../shared/index.ts';

// The corners are 490 from the centre, so that no enemy appears in sight.
export const WIDTH = 854;
export const HEIGHT = 480;

const SHAKE_TICKS = 10;
/** From a boss's centre to the edge of its figure. */
const BOSS_REACH = 68;
const LEAST_TEXT = { pixels: 11, fromUnits: 11, toUnits: 27 };

/** How the words and menus fit this screen. */
export interface Fit {
  readonly isTouch: boolean;
  /** No text is smaller than this, in the picture's units. */
  readonly leastText: number;
  /** True on a phone, where menus fill the picture and the HUD says less. */
  readonly isSmall: boolean;
}

/** Text grows only on a touch screen. Any other small picture is a thumbnail, which nobody reads. */
export function fitTo({ cssScale, isTouch }: Display): Fit {
  const { pixels, fromUnits, toUnits } = LEAST_TEXT;
  const leastText = isTouch ? clamp(Math.ceil(pixels / cssScale), fromUnits, toUnits) : fromUnits;
  return { isTouch, leastText, isSmall: leastText > 14 };
}

/** What a painter of the field needs. The canvas is already moved, so it draws in the world's coordinates. */
export interface Camera extends Fit {
  readonly canvas: CanvasRenderingContext2D;
  readonly world: World;
  readonly machines: Frame<World, Charts>['machines'];
  readonly ghost: Frame<World, Charts>['ghost'];
  readonly scale: number;
  readonly now: number;
  /** The top left corner of the picture, in the world. */
  readonly corner: Point;
}

export function aimCamera(canvas: CanvasRenderingContext2D, frame: Frame<World, Charts>): Camera {
  const { world, machines, ghost, scale } = frame;
  const { player, playTicks: now } = world;
  const shake = Math.max(0, SHAKE_TICKS - (now - player.hurtAt)) * 0.4;
  // On whole pixels, so that sprites are copied and not resampled.
  const x = Math.round((player.x - WIDTH / 2 + Math.sin(now * 2.1) * shake) * scale) / scale;
  const y = Math.round((player.y - HEIGHT / 2 + Math.cos(now * 2.7) * shake) * scale) / scale;
  return { ...fitTo(frame), canvas, world, machines, ghost, scale, now, corner: { x, y } };
}

export function isInSight({ corner }: Camera, { x, y }: Point, margin: number): boolean {
  return (
    x > corner.x - margin && x < corner.x + WIDTH + margin && y > corner.y - margin && y < corner.y + HEIGHT + margin
  );
}

/** Whether a box of the picture would lie over any boss. */
export function hidesBoss({ world, corner }: Camera, { x, y, width, height }: Box): boolean {
  return world.enemies.some((enemy) => {
    if (enemy.rank !== 'boss') return false;
    const [left, top] = [enemy.x - corner.x - x, enemy.y - corner.y - y];
    return left > -BOSS_REACH && left < width + BOSS_REACH && top > -BOSS_REACH && top < height + BOSS_REACH;
  });
}
