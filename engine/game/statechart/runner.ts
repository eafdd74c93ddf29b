import { listChoices, quote } from '../../base/errors.ts';
import { copy } from '../../base/json.ts';
import type { Chart } from './chart.ts';
import type { Change, Instance, Statecharts } from './instance.ts';
import {
  type MachineEvent,
  type MachineState,
  type MachineStates,
  type Timer,
  TRANSITION,
  type TransitionEvent,
} from './machine-state.ts';
import type { Machines } from './machines.ts';
import { withBinding } from './world-bindings.ts';

/** What the runner needs of the tick that it runs in. */
export interface RunnerHost {
  readonly engine: { readonly statecharts: Statecharts };
  readonly world: unknown;
  readonly context: { readonly tick: number; emit(event: MachineEvent): void };
  readonly lentContext: unknown;
  report(event: TransitionEvent): void;
}

const MAX_CHAINED_EVENTS = 1000;

export class MachineRunner implements Machines {
  private readonly charts: Readonly<Record<string, Chart>>;
  private readonly tickRate: number;
  private readonly host: RunnerHost;
  private readonly states: Map<string, MachineState>;
  private sortedKeys: readonly string[];
  private saved: MachineStates | undefined;
  /** The waiting events of each instance whose actions are running. */
  private readonly mailboxes = new Map<string, MachineEvent[]>();

  constructor(charts: Readonly<Record<string, Chart>>, tickRate: number, states: MachineStates, host: RunnerHost) {
    this.charts = charts;
    this.tickRate = tickRate;
    this.host = host;
    this.states = new Map(Object.entries(states));
    this.sortedKeys = Object.keys(states).sort();
  }

  /** The same object for as long as no machine changes. */
  save(): MachineStates {
    this.saved ??= Object.fromEntries(this.sortedKeys.map((key) => [key, this.states.get(key)!]));
    return this.saved;
  }

  has(key: string): boolean {
    return this.states.has(key);
  }

  matches(key: string, path: string): boolean {
    const state = this.states.get(key);
    if (!state) return false;
    const { paths } = this.charts[state.machine]!;
    const steps = paths.get(path);
    if (!steps)
      throw new Error(
        `The machine ${state.machine} has no state ${quote(path)}. It has: ${listChoices([...paths.keys()])}.`,
      );
    return isAt(state.value, steps);
  }

  value(key: string): MachineState['value'] | undefined {
    return this.states.get(key)?.value;
  }

  context<Context>(key: string): Context | undefined {
    return this.states.get(key)?.context as Context | undefined;
  }

  keys(): readonly string[] {
    return this.host.engine.statecharts.listKeys(this.sortedKeys);
  }

  start(machine: string, { key = machine, input }: { key?: string; input?: unknown } = {}): void {
    if (!Object.hasOwn(this.charts, machine)) {
      throw new Error(
        `There is no machine ${quote(machine)}. This game has: ${listChoices(Object.keys(this.charts))}.`,
      );
    }
    this.stop(key);
    this.process(key, machine, (instance) => this.host.engine.statecharts.start(instance, copy(input)));
  }

  stop(key: string): void {
    const state = this.states.get(key);
    if (!state) return;
    this.states.delete(key);
    this.saved = undefined;
    this.mailboxes.delete(key);
    this.sortedKeys = this.sortedKeys.filter((other) => other !== key);
    this.report(key, state.machine, 'stop', { from: state.value, to: null, taken: [], visited: [] });
  }

  send(key: string, event: string | MachineEvent): void {
    const message = typeof event === 'string' ? { type: event } : copy(event);
    const mailbox = this.mailboxes.get(key);
    const state = this.states.get(key);
    if (mailbox) mailbox.push(message);
    else if (state) this.process(key, state.machine, (instance) => this.deliver(instance, message));
    else
      throw new Error(
        `Cannot send ${message.type} to ${quote(key)}: no such instance runs. Running: ${listChoices(this.sortedKeys)}.`,
      );
  }

  /** Instances take their turn in key order. */
  fireDueTimers(): void {
    const keys = this.sortedKeys;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index]!;
      for (let state = this.states.get(key); state && this.isDue(state); state = this.states.get(key)) {
        this.fire(key, state, state.timers[0]!);
      }
    }
  }

  fireTimers(key: string): void {
    for (let state = this.states.get(key); state && this.isDue(state); state = this.states.get(key)) {
      const types = [...this.charts[state.machine]!.transitionIds.keys()].map(({ eventType }) => eventType);
      const place = ({ event }: Timer): number => types.indexOf(event.type);
      this.fire(key, state, [...state.timers].sort((a, b) => a.due - b.due || place(a) - place(b))[0]!);
    }
  }

  private fire(key: string, state: MachineState, timer: Timer): void {
    const timers = Object.freeze(state.timers.filter((other) => other !== timer));
    this.put(key, Object.freeze({ ...state, timers }));
    this.send(key, timer.event);
  }

  private put(key: string, state: MachineState): void {
    if (!this.states.has(key)) this.sortedKeys = [...this.sortedKeys, key].sort();
    this.states.set(key, state);
    this.saved = undefined;
  }

  private isDue({ machine, timers }: MachineState): boolean {
    return timers.length > 0 && timers[0]!.due <= this.now(machine);
  }

  private now(machine: string): number {
    return this.charts[machine]!.clock?.(this.host.world) ?? this.host.context.tick;
  }

  private process(key: string, machine: string, first: (instance: Instance) => void): void {
    const { host } = this;
    const instance = this.open(key, machine);
    const { mailbox } = instance;
    try {
      withBinding({ world: host.world, tickContext: host.lentContext, instance }, () => {
        first(instance);
        for (let count = 0; mailbox.length > 0 && instance.isRunning(); count++) {
          const event = mailbox.shift()!;
          if (count >= MAX_CHAINED_EVENTS) throw new Error(`The actions of ${key} send it ${event.type} without end.`);
          this.deliver(instance, event);
        }
      });
    } finally {
      if (instance.isRunning()) this.mailboxes.delete(key);
    }
  }

  private open(key: string, machine: string): Instance {
    const { host } = this;
    const mailbox: MachineEvent[] = [];
    this.mailboxes.set(key, mailbox);
    return {
      chart: this.charts[machine]!,
      key,
      tickRate: this.tickRate,
      mailbox,
      underway: undefined,
      now: () => this.now(machine),
      // A stop or a restart from within an action takes this mailbox away.
      isRunning: () => this.mailboxes.get(key) === mailbox,
      put: (state) => this.put(key, state),
      report: (trigger, change) => this.report(key, machine, trigger, change),
      emit: host.context.emit,
    };
  }

  private deliver(instance: Instance, event: MachineEvent): void {
    const state = this.states.get(instance.key)!;
    // XState would still run the root's handlers on a finished machine.
    if (!state.done) this.host.engine.statecharts.send(instance, state, event);
  }

  private report(key: string, machine: string, trigger: string, change: Change): Change {
    const event = { tick: this.host.context.tick, type: TRANSITION, key, machine, trigger, ...change } as const;
    this.host.report(event);
    return event;
  }
}

function isAt(root: MachineState['value'], steps: readonly string[]): boolean {
  let value = root;
  for (let depth = 0; depth < steps.length; depth++) {
    const step = steps[depth]!;
    if (typeof value === 'string') return depth === steps.length - 1 && value === step;
    if (!Object.hasOwn(value, step)) return false;
    value = value[step]!;
  }
  return true;
}
