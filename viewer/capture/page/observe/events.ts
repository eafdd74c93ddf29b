// Events are not in the file. A replay makes them again as it runs.

import type { GameEvent } from '../../../../engine/game/index.ts';
import type { Door } from '../door.ts';
import type { Author } from './author.ts';
import { stackText, watchCrashes } from './crashes.ts';
import { bestPlace, gameFrames, stackOfCaller } from './places.ts';
import { plainText } from './plain.ts';

/** For each source, so that a chatty console crowds out neither errors nor the game's own events. */
const MAX_EVENTS = { console: 5000, error: 1000, game: 20_000 };
const MAX_MESSAGE_LENGTH = 1000;
const LEVELS = ['debug', 'log', 'info', 'warn', 'error'] as const;

/** Gives a function that takes the events so far. */
export function collectEvents(door: Door, author: Author): () => GameEvent[] {
  const events: GameEvent[] = [];
  const counts = { console: 0, error: 0, game: 0 };

  function add(source: keyof typeof counts, type: string, fields: () => object): void {
    const left = MAX_EVENTS[source] - counts[source]++;
    if (left > 0) events.push({ tick: door.tick, type, ...fields() });
    if (left === 0) events.push({ tick: door.tick, type: 'events_cut', source, limit: MAX_EVENTS[source] });
  }

  author.onEvent = (type, fields) => add('game', type, () => fields);
  watchCrashes(({ message, stack, place }) => add('error', 'error', () => ({ message, ...place, stack })));
  for (const level of LEVELS) {
    const native = console[level];
    console[level] = (...values: unknown[]) => {
      add('console', 'console', () => {
        const frames = gameFrames(stackOfCaller());
        const stack = level === 'error' || level === 'warn' ? { stack: stackText(frames) } : {};
        return { level, message: messageOf(values), ...bestPlace(frames), ...stack };
      });
      if (door.isShown) native(...values);
    };
  }
  return () => events.splice(0);
}

/** Fills in `%s` and its kin as a console does. `%c` takes a style, which is dropped. */
function messageOf([first, ...rest]: unknown[]): string {
  const fill = (mark: string) => {
    if (rest.length === 0) return mark;
    const value = rest.shift();
    return mark === '%c' ? '' : plainText(value);
  };
  const start = typeof first === 'string' ? first.replace(/%[csdifoO]/g, fill) : first;
  return [start, ...rest].map(plainText).join(' ').slice(0, MAX_MESSAGE_LENGTH);
}
