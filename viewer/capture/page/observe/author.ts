// The optional calls on `globalThis.retick`. None of them throws: a mistake in one must not stop the game.

import type { Outcome } from '../../../../engine/game/index.ts';
import { plain, plainText } from './plain.ts';

const MAX_EVENTS_A_FRAME = 1000;
const MAX_EVENT_VALUES = 200;
const MAX_EVENT_TYPE_LENGTH = 64;

export interface Author {
  /** What the game showed at the end of the last frame. */
  state(): unknown;
  outcome(): Outcome;
  /** Reads the state, and gives all that the author has shown during this frame as text for the fingerprint. */
  endFrame(): string;
  onEvent?: (type: string, fields: Record<string, unknown>) => void;
}

export function offerAuthorCalls(): Author {
  let source: unknown;
  let shown: unknown;
  let score = 0;
  let over = false;
  const events: object[] = [];

  function readState(): unknown {
    try {
      return plain(typeof source === 'function' ? source() : source);
    } catch {
      return '[threw]';
    }
  }

  function setScore(value: unknown): void {
    if (!over && Number.isFinite(value)) score = (value as number) + 0;
  }

  const author: Author = {
    state: () => shown ?? readState(),
    outcome: () => ({ score, over }),
    endFrame() {
      shown = readState();
      return JSON.stringify([shown, events.splice(0), score, over]);
    },
  };

  const calls = {
    state(given: unknown): void {
      source = given;
    },
    event(givenType: unknown, data?: unknown): void {
      const type = plainText(givenType).slice(0, MAX_EVENT_TYPE_LENGTH);
      const copied = plain(data, MAX_EVENT_VALUES);
      const isRecord = typeof copied === 'object' && copied !== null && !Array.isArray(copied);
      // An event's own `type` and `tick` would hide fields of those names.
      const isSpread = isRecord && !('type' in copied || 'tick' in copied);
      const fields = isSpread ? { ...copied } : copied === undefined ? {} : { data: copied };
      if (events.length < MAX_EVENTS_A_FRAME) events.push({ type, ...fields });
      author.onEvent?.(type, fields);
    },
    score: setScore,
    end(finalScore?: unknown): void {
      setScore(finalScore);
      over = true;
    },
  };
  Object.assign(globalThis, { retick: calls });
  return author;
}
