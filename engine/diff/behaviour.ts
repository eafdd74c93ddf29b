import type { RuleError } from '../base/errors.ts';
import type { GameEvent, Outcome } from '../game/state.ts';
import { isTransition } from '../game/statechart/machine-state.ts';
import { verify } from '../run/verify.ts';
import { equal } from './changes.ts';
import type { DiffOptions, Side } from './divergence.ts';
import { descend, parseIgnored } from './ignore.ts';

/** A run as a player would know it. */
export interface Behaviour {
  readonly ticks: number;
  readonly outcome: Outcome | null;
  /** The game's own events. */
  readonly events: readonly GameEvent[];
  readonly fault?: RuleError;
}

export interface BehaviourComparison {
  /** Same events, length and outcome: whatever else differs is state only. */
  readonly same: boolean;
  readonly a: Behaviour;
  readonly b: Behaviour;
  /** Where the two lists of events first differ, or null. */
  readonly eventIndex: number | null;
}

export function behaviourOf({ game, replay }: Side): Behaviour {
  const events: GameEvent[] = [];
  const onEvents = (batch: readonly GameEvent[]): void => {
    for (const event of batch) if (!isTransition(event)) events.push(event);
  };
  const { ticks, outcome, fault } = verify(game, replay, { onEvents });
  return { ticks, outcome, events, ...(fault && { fault }) };
}

export function compareBehaviour(left: Side, right: Side, options: DiffOptions = {}): BehaviourComparison {
  const [a, b] = [behaviourOf(left), behaviourOf(right)];
  const inEvents = descend(parseIgnored(options.ignore), 'events');
  const inEachEvent = inEvents && descend(inEvents, '*');
  let eventIndex: number | null = null;
  for (
    let index = 0;
    inEachEvent && eventIndex === null && index < Math.max(a.events.length, b.events.length);
    index++
  ) {
    if (!equal(a.events[index], b.events[index], inEachEvent)) eventIndex = index;
  }
  const same =
    eventIndex === null && a.ticks === b.ticks && equal(a.outcome, b.outcome) && a.fault?.message === b.fault?.message;
  return { same, a, b, eventIndex };
}
