import type { Playhead } from './playhead.ts';

export interface Shortcut {
  /** `KeyboardEvent.key` values, with letters in lower case. */
  readonly keys: readonly string[];
  /** The keys as the list of shortcuts shows them. */
  readonly shown: readonly string[];
  readonly does: string;
  run(event: KeyboardEvent): void;
}

/** The keys of a video player. */
export function playbackShortcuts(playhead: Playhead): Shortcut[] {
  const skip = (seconds: number): void => playhead.seek(playhead.tick + seconds * playhead.tickRate);
  const pair = (
    keys: [string, string],
    shown: string[],
    does: string,
    run: (sign: number, event: KeyboardEvent) => void,
  ): Shortcut => ({
    keys,
    shown,
    does,
    run: (event) => run(keyOf(event) === keys[0] ? -1 : 1, event),
  });
  return [
    { keys: [' ', 'k'], shown: ['Space', 'K'], does: 'Play or pause', run: () => playhead.toggle() },
    pair(['ArrowLeft', 'ArrowRight'], ['←', '→'], '5 seconds back or on; 1 with Shift', (sign, { shiftKey }) =>
      skip(sign * (shiftKey ? 1 : 5)),
    ),
    pair(['j', 'l'], ['J', 'L'], '10 seconds back or on', (sign) => skip(sign * 10)),
    pair([',', '.'], [',', '.'], 'One tick back or on', (sign) => playhead.step(sign)),
    pair(['Home', 'End'], ['Home', 'End'], 'First or last tick', (sign) => playhead.seek(sign * playhead.lastTick)),
    {
      keys: [...'0123456789'],
      shown: ['0–9'],
      does: 'Jump to that tenth',
      run: ({ key }) => playhead.seek((playhead.lastTick * Number(key)) / 10),
    },
    pair(['<', '>'], ['<', '>'], 'Slower or faster', (sign) => playhead.shiftSpeed(sign)),
    {
      keys: ['r'],
      shown: ['R'],
      does: 'Play in reverse, or forward again',
      run: () => playhead.play(!(playhead.playing && playhead.reverse)),
    },
    pair(['i', 'o'], ['I', 'O'], 'Start or end the loop here', (sign) => playhead.mark(sign < 0 ? 'from' : 'to')),
    { keys: ['x'], shown: ['X'], does: 'Clear the loop', run: () => playhead.setLoop(null) },
  ];
}

/** Runs the shortcut for a key, unless the key belongs to the browser or to what has the focus. */
export function runShortcut(shortcuts: readonly Shortcut[], event: KeyboardEvent): void {
  const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (event.defaultPrevented || isChord) return;
  const owners = `dialog, input, textarea, [contenteditable], :popover-open${
    event.key === ' ' ? ', button, summary, select' : event.key.length > 1 ? ', select' : ''
  }`;
  if (event.composedPath().some((target) => target instanceof Element && target.matches(owners))) return;
  const shortcut = shortcuts.find(({ keys }) => keys.includes(keyOf(event)));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run(event);
}

function keyOf({ key }: KeyboardEvent): string {
  return key.length === 1 ? key.toLowerCase() : key;
}
