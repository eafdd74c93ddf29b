import type { State } from '../../engine/game/index.ts';
import { frameOf, isMounted, type Picture } from './picture.ts';
import { openSurface } from './surface.ts';

export interface Camera {
  /** Fills the film with one state. */
  shoot(state: State): Promise<void>;
  dispose(): void;
}

/** Draws a view out of sight, and copies its canvases to `film`. What a view draws with the DOM cannot be copied. */
export async function openCamera(picture: Picture, film: HTMLCanvasElement): Promise<Camera> {
  const { width, height } = film;
  const room = document.createElement('div');
  room.inert = true;
  room.style.cssText = 'position: fixed; top: 0; left: 0; width: 0; height: 0; overflow: hidden';
  document.body.append(room);
  let isLost = false;
  const opening = openSurface(room, picture, { onLost: () => (isLost = true) });
  const surface = await Promise.resolve(opening).catch((error) => {
    room.remove();
    throw error;
  });
  const { element } = surface;
  element.hidden = false;
  Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
  surface.fit(width, height, 1);
  const draw = (state: State): void => surface.draw(frameOf(state, picture, width / picture.view.width));
  return {
    async shoot(state) {
      draw(state);
      if (isMounted(picture.view)) {
        // A renderer with a loop of its own paints in the next animation frame. Any other has been cleared by then.
        await new Promise(requestAnimationFrame);
        draw(state);
      }
      if (isLost) throw new Error('The browser took its graphics away. Try again.');
      copyCanvases(element, film);
    },
    dispose() {
      surface.dispose();
      room.remove();
    },
  };
}

function copyCanvases(element: HTMLElement, film: HTMLCanvasElement): void {
  const canvases = element instanceof HTMLCanvasElement ? [element] : element.shadowRoot!.querySelectorAll('canvas');
  if (canvases.length === 0)
    throw new Error("This game's view has no canvas to make a video from. Export the replay as HTML instead.");
  const context = film.getContext('2d')!;
  const origin = element.getBoundingClientRect();
  context.fillRect(0, 0, film.width, film.height);
  for (const canvas of canvases) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (canvas.width * canvas.height > 0)
      context.drawImage(canvas, left - origin.left, top - origin.top, width, height);
  }
}
