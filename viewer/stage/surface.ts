import type { Move } from '../../engine/game/index.ts';
import type { Drawing, View } from '../view.ts';
import { isMounted, type Picture, paint } from './picture.ts';

/** One copy of a view in a page, whatever draws it. */
export interface Surface {
  /** Covers the picture exactly. */
  readonly element: HTMLElement;
  /** `width` and `height` are in screen pixels, and `ratio` of those make a CSS pixel. */
  fit(width: number, height: number, ratio: number): void;
  draw: Drawing['draw'];
  focus?(): boolean;
  dispose(): void;
}

export interface SurfaceOptions {
  /** Takes the view's moves. Without it the view is only a picture, and takes no clicks or keys. */
  readonly onMove?: ((move: Move) => void) | undefined;
  /** The browser took the view's WebGL context away, and a new surface is needed. */
  readonly onLost?: () => void;
}

/** Adds a surface to `parent`. A 2D view's is ready at once. */
export function openSurface(parent: ParentNode, picture: Picture, options: SurfaceOptions): Surface | Promise<Surface> {
  const { view } = picture;
  if (isMounted(view))
    return import('./mounted-surface.ts').then(({ mountSurface }) => mountSurface(parent, picture, options));
  if (view.styles) void import('./view-styles.ts').then(({ readStyles }) => readStyles(view.styles!));
  return canvasSurface(parent, view);
}

function canvasSurface(parent: ParentNode, view: View): Surface {
  const canvas = Object.assign(document.createElement('canvas'), { role: 'img', hidden: true });
  parent.prepend(canvas);
  return {
    element: canvas,
    fit(width, height) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    },
    draw: (frame) => paint(canvas, view, frame),
    dispose: () => canvas.remove(),
  };
}
