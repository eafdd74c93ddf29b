import { completeMove } from '../../engine/game/index.ts';
import type { Drawing, MountedView } from '../view.ts';
import type { Picture } from './picture.ts';
import type { Surface, SurfaceOptions } from './surface.ts';
import { fontsLoaded, readStyles, VIEW_SELECTOR } from './view-styles.ts';

/** The page's inherited styles stop here. The layer lets any rule of the view's own win. */
const BASE_STYLES = `@layer retick {
  ${VIEW_SELECTOR} {
    all: initial; display: block; box-sizing: border-box; overflow: clip; contain: strict; direction: ltr;
    visibility: inherit; cursor: inherit; color-scheme: dark; color: #fff; font: 16px system-ui, sans-serif;
    -webkit-text-size-adjust: none; text-size-adjust: none;
  }
  ${VIEW_SELECTOR} > canvas { display: block; max-width: 100%; max-height: 100%; }
}`;

const CONTROLS = 'a, button, input, select, textarea, label, summary, [role=button], [contenteditable]';

/** Mounts a view in a shadow root. There it has its size in game units, and is scaled as a whole. */
export async function mountSurface(parent: ParentNode, picture: Picture, options: SurfaceOptions): Promise<Surface> {
  const { onMove, onLost } = options;
  const view = ownCopy(picture);
  const live = onMove !== undefined;
  const box = Object.assign(document.createElement('div'), { role: live ? 'group' : 'img' });
  const root = box.attachShadow({ mode: 'open' });
  const element = Object.assign(document.createElement('div'), { inert: !live });
  element.part.add('view');
  element.style.cssText = `position: absolute; left: 0; top: 0; margin: 0; transform-origin: 0 0; min-width: 0; min-height: 0;
    max-width: none; max-height: none; width: ${view.width}px; height: ${view.height}px`;
  root.adoptedStyleSheets = [readStyles(BASE_STYLES), readStyles(view.styles ?? '')];
  root.append(element);
  // Laid out but unseen until its first frame, so that the view can measure its element.
  box.style.cssText = 'position: absolute; overflow: clip; opacity: 0';
  parent.prepend(box);

  const mounted = new AbortController();
  const { signal } = mounted;
  // Unless it is prevented, the loss is final. These events do not bubble.
  root.addEventListener('webglcontextlost', (event) => event.preventDefault(), { capture: true, signal });
  root.addEventListener('webglcontextlost', () => onLost?.(), { capture: true, signal });
  // A form that was sent would leave the page, and end the run.
  root.addEventListener('submit', (event) => event.preventDefault(), { signal });
  // A press on the view's own control is not also an aim, nor a click for `moveAt`.
  const keepForControl = (event: Event): void => {
    if ((event.target as Element).closest(CONTROLS)) event.stopPropagation();
  };
  for (const type of ['pointerdown', 'click']) root.addEventListener(type, keepForControl, { signal });

  let drawing: Drawing | undefined;
  let scale: number | undefined;
  function dispose(): void {
    mounted.abort();
    const canvases = [...element.querySelectorAll('canvas')];
    try {
      drawing?.dispose?.();
    } catch (error) {
      console.warn("The view's dispose failed.", error);
    }
    canvases.forEach(releaseContext);
    box.remove();
  }

  function focus(): boolean {
    if (!root.activeElement) element.querySelector<HTMLElement>('[autofocus]')?.focus({ preventScroll: true });
    return root.activeElement !== null;
  }

  try {
    await fontsLoaded();
    drawing = await view.mount(element, {
      images: picture.images,
      live,
      move: (move) => signal.aborted || onMove?.(completeMove(move)),
    });
    if (typeof drawing?.draw !== 'function') throw new Error('mount must return { draw(frame) { ... } }.');
  } catch (error) {
    dispose();
    throw error;
  }
  return {
    element: box,
    fit(width, height, ratio) {
      element.style.transform = `scale(${width / ratio / view.width}, ${height / ratio / view.height})`;
    },
    draw(frame) {
      const isFirst = box.style.opacity !== '';
      box.style.opacity = '';
      if (frame.scale !== scale) drawing.resize?.(frame.scale);
      scale = frame.scale;
      drawing.draw(frame);
      // A browser heeds `autofocus` only while a page loads.
      if (isFirst) focus();
    },
    focus,
    dispose,
  };
}

/** Renderers keep caches in their modules, and one mount's `dispose` would empty them under another. */
function ownCopy({ view, reopen }: Picture): MountedView {
  try {
    return reopen() as MountedView;
  } catch {
    // Some modules run only once in a page, such as one that defines a custom element.
    return view as MountedView;
  }
}

/** A page has about 16 WebGL contexts, and one that is merely dropped counts until it is collected. */
function releaseContext(canvas: HTMLCanvasElement): void {
  try {
    (canvas.getContext('webgl2') ?? canvas.getContext('webgl'))?.getExtension('WEBGL_lose_context')?.loseContext();
  } catch {
    // A canvas that was handed to a worker has no context here.
  }
}
