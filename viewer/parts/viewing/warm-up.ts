import { frameOf, isMounted, paint } from '../../stage/picture.ts';
import type { Viewing } from './viewing.ts';

const SAMPLES = 40;
const MIN_REPLAY_SECONDS = 180;
const REST_MILLISECONDS = 20;

/**
 * Draws moments from all over a long replay out of sight, at the stage's size. A view that caches its sprites
 * would otherwise paint them during the first seeks, which then take twice as long.
 */
export async function warmUp({ simulation, picture }: Viewing, canvas: HTMLCanvasElement): Promise<void> {
  const { lastTick } = simulation.progress;
  if (!picture || isMounted(picture.view) || lastTick < MIN_REPLAY_SECONDS * simulation.game.tickRate) return;
  for (let sample = 1; sample <= SAMPLES && canvas.isConnected; sample++) {
    const tick = Math.floor((lastTick * sample) / SAMPLES);
    const { state } = await simulation.aside(tick);
    paint(
      new OffscreenCanvas(canvas.width, canvas.height),
      picture.view,
      frameOf(state, picture, canvas.width / picture.view.width),
    );
    await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
  }
}
