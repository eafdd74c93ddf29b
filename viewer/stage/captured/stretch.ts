// A page runs a stranger's log, so all that it reports is brought to its type and size here.

import { isTree } from '../../../engine/base/index.ts';
import { type GameEvent, isTransition } from '../../../engine/game/index.ts';
import type { FrameDetail, RunResult } from '../../capture/contract.ts';

const MAX_EVENTS = 30_000;
const MAX_EVENT_LENGTH = 20_000;
const MAX_TYPE_LENGTH = 64;
const MAX_CAUSE_LENGTH = 1000;
const MAX_STATE_LENGTH = 1_000_000;
const MAX_FINGERPRINT_LENGTH = 200;
const MAX_CALLS = 100_000;

/** What a page told of the ticks that it has just run. */
export interface Stretch {
  readonly events: readonly GameEvent[];
  /** If they were asked for: `[state, outcome]` as JSON, for the tick before the stretch and for each in it. */
  readonly states: readonly string[];
  /** If they were asked for, as JSON. */
  readonly fingerprints: readonly string[];
  readonly detail: FrameDetail | undefined;
  readonly desync: { readonly tick: number; readonly cause: string } | undefined;
}

export function stretchOf(result: RunResult, from: number, to: number): Stretch {
  const { desync, detail } = result;
  const within = (tick: unknown, least: number): number => Math.min(to, Math.max(least, Math.round(Number(tick)) || 0));
  const tidy = (event: GameEvent): GameEvent => {
    const type = `${isTransition(event) ? 'game:' : ''}${event.type}`.slice(0, MAX_TYPE_LENGTH);
    const text = JSON.stringify(event);
    return { ...(text.length <= MAX_EVENT_LENGTH && JSON.parse(text)), tick: within(event.tick, from), type };
  };
  return {
    events: listOf(result.events, MAX_EVENTS)
      .filter(isTree)
      .map(tidy)
      .sort((a, b) => a.tick - b.tick),
    states: listOf(result.states, to - from + 1).map((text) =>
      typeof text === 'string' && text.length <= MAX_STATE_LENGTH ? text : '["[too large to show]"]',
    ),
    fingerprints: listOf(result.fingerprints, to - from).map((it) =>
      JSON.stringify(it).slice(0, MAX_FINGERPRINT_LENGTH),
    ),
    detail: detail && {
      ...detail,
      drawing: listOf(detail.drawing, MAX_CALLS),
      text: String(detail.text).slice(0, MAX_STATE_LENGTH),
    },
    desync: desync && { tick: within(desync.tick, 0), cause: String(desync.cause).slice(0, MAX_CAUSE_LENGTH) },
  };
}

function listOf<Item>(list: readonly Item[] | undefined, most: number): Item[] {
  return Array.isArray(list) ? list.slice(0, most) : [];
}
