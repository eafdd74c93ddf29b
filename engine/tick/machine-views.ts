import type { MachineStates } from '../game/statechart/machine-state.ts';
import type { MachineReader } from '../game/statechart/machines.ts';

/** The machines for code that may only read them. The runner itself would also let it start, stop and send. */
export function readerOf(runner: () => MachineReader): MachineReader {
  const refuse = (): never => {
    throw new Error('An outcome, a bot or an invariant may only read the machines.');
  };
  const reader: MachineReader = {
    has: (key) => runner().has(key),
    matches: (key, path) => runner().matches(key, path),
    value: (key) => runner().value(key),
    context: (key) => runner().context(key),
    keys: () => [...runner().keys()],
  };
  return Object.assign(reader, { start: refuse, stop: refuse, send: refuse, fireTimers: refuse });
}

/**
 * What a checkpoint covers of each machine instance: all that holds no state's name, so that a state may be
 * renamed. XState puts that name into the id and the event of an `after` timer.
 */
export function coveredByCheckpoints(states: MachineStates): unknown {
  const covered = Object.entries(states).map(([key, { context, done, timers }]) => [
    key,
    {
      context,
      done,
      timers: timers.map(({ due, event }) => (event.type.startsWith('xstate.') ? { due } : { due, event })),
    },
  ]);
  return Object.fromEntries(covered);
}
