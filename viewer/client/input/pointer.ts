import type { PlayerBindings } from './bindings.ts';
import type { InputState } from './input-state.ts';

/** The element that shows the game. */
export interface PointerSurface extends Element {
  /** The event's place in the game's own coordinates. */
  toGame(event: PointerEvent): { x: number; y: number };
}

/** Feeds one event of a mouse, pen or finger on the picture to each player whose axes follow the pointer. */
export function followPointer(
  event: PointerEvent,
  stage: PointerSurface,
  input: InputState,
  players: readonly PlayerBindings[],
): void {
  const { x, y } = stage.toGame(event);
  for (const [player, { pointer }] of players.entries()) {
    if (!pointer) continue;
    if (event.type !== 'pointercancel') {
      input.moveAxis(player, pointer.x, x);
      input.moveAxis(player, pointer.y, y);
    }
    // Captured, so that a release outside the picture is seen.
    if (event.type === 'pointerdown') stage.setPointerCapture(event.pointerId);
    const isDown = stage.hasPointerCapture(event.pointerId) && (event.buttons & 1) === 1;
    const aim = { [pointer.x]: x, [pointer.y]: y };
    if (pointer.button) input.hold(player, pointer.button, `pointer ${event.pointerId}`, isDown, aim);
  }
}
