import type { GameEvent } from '../../../engine/game/index.ts';
import { activePaths, isTransition, type TransitionEvent } from '../../../engine/game/index.ts';
import type { Viewing } from '../viewing/viewing.ts';
import { summarize } from './values.ts';

/** An event as the list shows it. */
export interface EventRow {
  readonly tick: number;
  readonly type: string;
  readonly label: string;
  readonly detail: string;
}

export function eventRow(event: GameEvent, viewing: Pick<Viewing, 'describe'>): EventRow {
  const { tick, type, ...fields } = event;
  if (isTransition(event)) return { tick, type, label: describeTransition(event), detail: triggerOf(event) };
  // A captured game's console messages and errors. The message is the label.
  if (['console', 'error'].includes(type) && fields.message && fields.file) {
    const level = ['warn', 'error'].includes(String(fields.level)) ? ` · ${fields.level}` : '';
    const label = viewing.describe(event);
    return { tick, type, label: `${fields.file}:${fields.line}${level}`, detail: label };
  }
  const detail = Object.entries(fields).map(([name, value]) => `${name}: ${summarize(value, 1)}`);
  return { tick, type, label: viewing.describe(event), detail: detail.join(', ') };
}

/** Each word must stand somewhere in the row. */
export function eventMatcher(search: string): (row: EventRow) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return ({ type, label, detail }) => {
    const text = `${type} ${label} ${detail}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
}

function describeTransition({ key, from, to }: TransitionEvent): string {
  if (to === null) return `${key} stopped`;
  const [left, now] = [activePaths(from), activePaths(to)];
  const entered = now.filter((path) => !left.includes(path));
  return `${key} ${entered.length > 0 ? '→' : 'stays in'} ${(entered.length > 0 ? entered : now).join(', ')}`;
}

function triggerOf({ trigger, from, to }: TransitionEvent): string {
  if (from === null || to === null) return '';
  return trigger.replace(/^xstate\.after\.([^.]+).*/, 'after $1');
}
