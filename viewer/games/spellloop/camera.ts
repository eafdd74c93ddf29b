import type { Point } from 'retick/kit';
import type { Frame } from 'retick/view';
import type { Charts, World } from '../../../machines/spellloop/world.ts';

// The corners are 490 from the centre, so that no enemy appears in sight.
export const WIDTH = 854;
export const HEIGHT = 480;

const SHAKE_TICKS = 10;

/** What a painter of the field needs. The canvas is already moved, so it draws in the world's coordinates. */
export interface Camera {
  readonly canvas: CanvasRenderingContext2D;
  readonly world: World;
  readonly machines: Frame<World, Charts>['machines'];
  readonly scale: number;
  readonly now: number;
  /** The top left corner of the picture, in the world. */
  readonly corner: Point;
}

export function aimCamera(canvas: CanvasRenderingContext2D, { world, machines, scale }: Frame<World, Charts>): Camera {
  const { player, playTicks: now } = world;
  const shake = Math.max(0, SHAKE_TICKS - (now - player.hurtAt)) * 0.4;
  // On whole pixels, so that sprites are copied and not resampled.
  const x = Math.round((player.x - WIDTH / 2 + Math.sin(now * 2.1) * shake) * scale) / scale;
  const y = Math.round((player.y - HEIGHT / 2 + Math.cos(now * 2.7) * shake) * scale) / scale;
  return { canvas, world, machines, scale, now, corner: { x, y } };
}

export function isInSight({ corner }: Camera, { x, y }: Point, margin: number): boolean {
  return (
    x > corner.x - margin && x < corner.x + WIDTH + margin && y > corner.y - margin && y < corner.y + HEIGHT + margin
  );
}
