import type { PlayerBindings } from './bindings.ts';
import type { InputState } from './input-state.ts';

const SOURCE = 'key ';
const ACTIVATING_KEYS = ['Enter', 'NumpadEnter', 'Space'];

/** Feeds keys to the input until `signal` aborts. It goes by `code`, so WASD has one shape on every layout. */
export function listenToKeyboard(input: InputState, players: readonly PlayerBindings[], signal: AbortSignal): void {
  const targets = players.flatMap(({ keys }, player) =>
    Object.entries(keys).flatMap(([button, codes]) => codes.map((code) => ({ player, button, code }))),
  );
  const isBound = (prefix: string): boolean => targets.some(({ code }) => code.startsWith(prefix));
  const isShortcut = ({ metaKey, ctrlKey, altKey }: KeyboardEvent): boolean =>
    metaKey || (ctrlKey && !isBound('Control')) || (altKey && !isBound('Alt'));

  const handle = (event: KeyboardEvent): void => {
    const isDown = event.type === 'keydown';
    // macOS reports no release for a key that comes up while Cmd is down.
    if (!isDown && event.key === 'Meta') input.release(SOURCE);
    if (isDown && (isShortcut(event) || belongsToPage(event))) return;
    for (const { player, button, code } of targets) {
      if (code !== event.code) continue;
      if (isDown) event.preventDefault();
      if (!event.repeat) input.hold(player, button, SOURCE + code, isDown);
    }
  };
  addEventListener('keydown', handle, { signal });
  addEventListener('keyup', handle, { signal });
}

/** Typing in a field, or working a focused button, is not play. */
function belongsToPage(event: KeyboardEvent): boolean {
  const path = event.composedPath();
  const [target] = path;
  if (path.some((node) => node instanceof HTMLDialogElement)) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('[type=checkbox]')) return event.code === 'Space';
  if (target.matches('[type=range]')) return event.code.startsWith('Arrow');
  if (target.matches('select')) return event.key !== 'Enter';
  if (target.matches('input, textarea') || target.isContentEditable) return true;
  return target.matches('a, button, summary') && ACTIVATING_KEYS.includes(event.code);
}
