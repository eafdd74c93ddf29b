import { messageOf } from '../../engine/base/index.ts';
import type { State } from '../../engine/game/index.ts';
import type { Display } from '../view.ts';
import { frameOf, type Picture } from './picture.ts';
import { openSurface, type Surface, type SurfaceOptions } from './surface.ts';

export interface ScreenOptions extends Pick<SurfaceOptions, 'onMove'> {
  /** The view threw while it mounted or drew. The screen shows the message by itself. */
  readonly onError?: (error: unknown, tick: number) => void;
}

// A sharper canvas costs more to fill than it shows.
const MAX_PIXEL_RATIO = 2;
/** Long enough for a graphics driver to restart, and for views that compete for contexts not to spin. */
const REMOUNT_MILLISECONDS = 1000;
const ALERT_STYLE = `position: absolute; inset: auto 0 0; margin: 0; padding: 0.6rem 1rem;
  background: #5c1414; color: #fff; overflow-wrap: anywhere`;

/**
 * Shows any view in an element, centred and as large as fits. The element needs a size of its own, and a `position`.
 *
 * @example
 * const screen = new Screen(element, await loadPicture(url), { onMove: (move) => session.command(move) });
 * screen.show(state);
 */
export class Screen {
  /** The picture's name for screen readers. */
  label = 'The game';
  /** In an online match, the seat of the player at this screen. */
  localPlayer: number | undefined;
  /** The state of the run that is being raced. */
  ghost: State | undefined;
  private readonly room: HTMLElement;
  private readonly picture: Picture;
  private readonly options: ScreenOptions;
  private readonly alert = Object.assign(document.createElement('p'), { role: 'alert', hidden: true });
  private readonly touch = matchMedia('(pointer: coarse)');
  private readonly open = new AbortController();
  private surface: Surface | undefined;
  private mountFailure: { error: unknown } | undefined;
  private state: State | undefined;
  private size = { width: 0, height: 0 };

  constructor(room: HTMLElement, picture: Picture, options: ScreenOptions = {}) {
    this.room = room;
    this.picture = picture;
    this.options = options;
    this.alert.style.cssText = ALERT_STYLE;
    room.append(this.alert);
    const { signal } = this.open;
    const resizes = new ResizeObserver(([entry]) => {
      this.size = entry!.contentRect;
      this.draw();
    });
    resizes.observe(room);
    signal.addEventListener('abort', () => resizes.disconnect());
    // A picture at rest would otherwise keep the font that stood in for a late one.
    document.fonts.addEventListener('loadingdone', () => this.draw(), { signal });
    this.followPixelRatio();
    this.mount();
  }

  /** What covers the picture exactly: a 2D view's canvas, or the box around a mounted view. */
  get element(): HTMLElement | undefined {
    return this.surface?.element;
  }

  get display(): Display {
    const { size, picture } = this;
    const cssScale = Math.min(size.width / picture.view.width, size.height / picture.view.height);
    return { cssScale, isTouch: this.touch.matches };
  }

  /** Draws a state now, or as soon as the view is mounted. `undefined` hides the picture. */
  show(state: State | undefined): void {
    this.state = state;
    this.draw();
  }

  /** A pointer's place in game units. It may lie outside the picture. */
  toGame({ clientX, clientY }: { clientX: number; clientY: number }): { x: number; y: number } {
    const box = (this.element ?? this.room).getBoundingClientRect();
    const { width, height } = this.picture.view;
    return {
      x: ((clientX - box.left) * width) / (box.width || 1),
      y: ((clientY - box.top) * height) / (box.height || 1),
    };
  }

  /** Gives the keyboard to the view's `autofocus` element, unless the view has it. False if neither holds. */
  focus(): boolean {
    return this.surface?.focus?.() ?? false;
  }

  dispose(): void {
    this.open.abort();
    this.unmount();
    this.alert.remove();
  }

  private mount(): void {
    if (this.open.signal.aborted) return;
    const onLost = (): void => {
      if (!this.surface) return;
      this.unmount();
      this.say('The browser took its graphics away. Trying again…');
      setTimeout(() => this.mount(), REMOUNT_MILLISECONDS);
    };
    const accept = (surface: Surface): void => {
      this.surface = surface;
      Object.assign(surface.element.style, { position: 'absolute', inset: '0', margin: 'auto' });
      if (this.open.signal.aborted) this.unmount();
      this.draw();
    };
    const surface = openSurface(this.room, this.picture, { onMove: this.options.onMove, onLost });
    if (surface instanceof Promise) {
      surface.then(accept, (error) => {
        this.mountFailure = { error };
        this.draw();
      });
    } else accept(surface);
  }

  private unmount(): void {
    this.surface?.dispose();
    this.surface = undefined;
  }

  /** A window that moves to another monitor may keep its size. */
  private followPixelRatio(): void {
    const changed = (): void => {
      this.followPixelRatio();
      this.draw();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', changed, { once: true, signal: this.open.signal });
  }

  private draw(): void {
    const { surface, state, size, picture, mountFailure } = this;
    if (this.open.signal.aborted) return;
    if (mountFailure && state) {
      this.mountFailure = undefined;
      this.fail('start', mountFailure.error, state.tick);
    }
    if (!surface) return;
    const { element } = surface;
    element.hidden = !state;
    if (!state || size.width === 0 || size.height === 0) return;
    const { view } = picture;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const { display, localPlayer } = this;
    const scale = display.cssScale * ratio;
    const width = Math.max(1, Math.round(view.width * scale));
    const height = Math.max(1, Math.round(view.height * scale));
    Object.assign(element.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    element.ariaLabel = this.label;
    surface.fit(width, height, ratio);
    try {
      const frame = (shown: State) => frameOf(shown, picture, width / view.width);
      const ghost = view.drawsGhost && this.ghost ? frame(this.ghost) : undefined;
      surface.draw({ ...frame(state), ...display, localPlayer, ghost });
      this.say('');
    } catch (error) {
      this.fail(`draw tick ${state.tick}`, error, state.tick);
    }
    element.dataset.tick = String(state.tick);
  }

  private fail(action: string, error: unknown, tick: number): void {
    this.say(`The view failed to ${action}: ${messageOf(error)}`);
    this.options.onError?.(error, tick);
  }

  private say(message: string): void {
    Object.assign(this.alert, { textContent: message, hidden: message === '' });
  }
}
