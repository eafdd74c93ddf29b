import type { InputLayout } from '../../../engine/game/index.ts';
import type { PlayerBindings } from './bindings.ts';
import type { InputState } from './input-state.ts';

/** The run that a pointer plays. A press on the picture starts it. */
interface Pointed {
  readonly game: { readonly input: InputLayout };
  readonly input: InputState;
  resume(): void;
}

type Pointer = NonNullable<PlayerBindings['pointer']>;

/**
 * Feeds one event of a mouse, pen or finger on the picture to each player whose axes follow the pointer.
 * `toGame` gives the event's place in the game's own coordinates.
 */
export function followPointer(
  event: PointerEvent,
  picture: Element,
  toGame: (pointer: Pointer) => { x: number; y: number },
  session: Pointed,
  players: readonly PlayerBindings[],
): void {
  const { input } = session;
  for (const [player, { pointer }] of players.entries()) {
    if (!pointer) continue;
    const { x, y } = toGame(pointer);
    if (event.type !== 'pointercancel') {
      input.moveAxis(player, pointer.x, x);
      input.moveAxis(player, pointer.y, y);
    }
    if (event.type === 'pointerdown') {
      // Captured, so that a release outside the picture is seen.
      picture.setPointerCapture(event.pointerId);
      session.resume();
    }
    const isDown = picture.hasPointerCapture(event.pointerId) && (event.buttons & 1) === 1;
    const aim = { [pointer.x]: x, [pointer.y]: y };
    if (pointer.button) input.hold(player, pointer.button, `pointer ${event.pointerId}`, isDown, aim);
  }
}

/** Follows the pointer over an element until `signal` aborts. Without a `size`, its edges are the ends of the axes. */
export function listenToPointer(
  session: Pointed,
  players: readonly PlayerBindings[],
  picture: Element,
  size: { readonly width: number; readonly height: number } | undefined,
  signal: AbortSignal,
): void {
  const along = (axis: string, share: number, length?: number): number => {
    const { min, max } = length ? { min: 0, max: length } : session.game.input.axes[axis]!;
    return min + (share || 0) * (max - min);
  };
  const follow = (event: PointerEvent): void => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    const toGame = ({ x, y }: Pointer): { x: number; y: number } => ({
      x: along(x, (event.clientX - left) / width, size?.width),
      y: along(y, (event.clientY - top) / height, size?.height),
    });
    followPointer(event, picture, toGame, session, players);
  };
  // Otherwise a finger would scroll the page.
  if (players.some(({ pointer }) => pointer)) (picture as HTMLElement).style.touchAction = 'none';
  for (const type of ['down', 'move', 'up', 'cancel']) {
    picture.addEventListener(`pointer${type}`, follow as EventListener, { signal });
  }
}

/** Makes an element a button of the game. `hold` hears each finger, pen or mouse that presses it or lets go. */
export function holdWhilePressed(element: HTMLElement, hold: (finger: string, isDown: boolean) => void): void {
  element.style.touchAction = 'none';
  const follow = (event: PointerEvent): void => {
    const isDown = event.type === 'pointerdown';
    if (isDown) element.setPointerCapture(event.pointerId);
    hold(`finger ${event.pointerId}`, isDown);
  };
  element.addEventListener('pointerdown', follow);
  element.addEventListener('lostpointercapture', follow);
  element.addEventListener('contextmenu', (event) => event.preventDefault());
}
