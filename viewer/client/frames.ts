import type { GameEvent } from '../../engine/game/index.ts';
import type { PlayerBindings } from './input/bindings.ts';
import { gamepadReader } from './input/gamepads.ts';
import { listenToKeyboard } from './input/keyboard.ts';
import type { LiveSession } from './live-session.ts';

type Shown = 'game' | 'input' | 'bindings' | 'phase' | 'ticks' | 'state' | 'isIdle' | 'onRestart';
type Commands = 'pause' | 'resume' | 'end' | 'command' | 'noteViewCrash';

/** What a page's frames, devices and picture need of a session, whether it is played here alone or online. */
export interface ShownSession extends Pick<LiveSession, Shown | Commands> {
  /** Online: the number that this page's one player has in the game. */
  readonly seat?: number;
  frame(...given: Parameters<LiveSession['frame']>): unknown;
}

export interface FrameListener {
  /** Called each time that a tick falls due in play, after it has run or an idle game has let it pass. */
  stepped?(): void;
  /** Called on every frame, with the events of its ticks. */
  framed(events: GameEvent[], milliseconds: number): void;
}

/** Plays a session on this page's frames, keyboard and gamepads, until `signal` aborts. A hidden page pauses it. */
export function runFrames(
  session: ShownSession,
  players: readonly PlayerBindings[],
  listener: FrameListener,
  signal: AbortSignal,
): void {
  const readGamepads = gamepadReader(session.input, session.game.input, players);
  listenToKeyboard(session.input, players, signal);
  addEventListener('blur', () => session.input.release(), { signal });
  document.addEventListener('visibilitychange', () => document.hidden && session.pause(), { signal });
  // A page that the browser keeps for Back may be played on.
  addEventListener('pagehide', ({ persisted }) => (persisted ? session.pause() : session.end()), { signal });
  const frame = (milliseconds: number): void => {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    readGamepads();
    // A press of the gamepad may have begun the next run.
    if (!signal.aborted) session.frame(milliseconds, listener.stepped, listener.framed);
  };
  requestAnimationFrame(frame);
}
