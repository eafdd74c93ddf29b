import { listChoices, quote } from '../../base/errors.ts';
import { copy } from '../../base/json.ts';
import type { Engine } from '../engine.ts';
import type { Chart } from './chart.ts';
import {
  isActive,
  type MachineEvent,
  type MachineState,
  type MachineStates,
  TRANSITION,
  type TransitionEvent,
} from './machine-state.ts';
import type { Machines } from './machines.ts';
import { type Instance, startMachine, type Transition, transitionMachine } from './transition.ts';
import { withBinding } from './world-bindings.ts';

/** What the runner needs of the tick that it runs in. */
export interface RunnerHost {
  readonly engine: Engine;
  readonly world: unknown;
  readonly context: { readonly tick: number };
  report(event: TransitionEvent): void;
}

const MAX_CHAINED_EVENTS = 1000;

export class MachineRunner implements Machines {
  private readonly charts: Readonly<Record<string, Chart>>;
  private readonly tickRate: number;
  private readonly host: RunnerHost;
  private readonly states: Map<string, MachineState>;
  private sortedKeys: readonly string[];
  /** The waiting events of each instance whose actions are running. */
  private readonly mailboxes = new Map<string, MachineEvent[]>();

  constructor(charts: Readonly<Record<string, Chart>>, tickRate: number, states: MachineStates, host: RunnerHost) {
    this.charts = charts;
    this.tickRate = tickRate;
    this.host = host;
    this.states = new Map(Object.entries(states));
    this.sortedKeys = Object.keys(states).sort();
  }

  save(): MachineStates {
    return Object.fromEntries(this.sortedKeys.map((key) => [key, this.states.get(key)!]));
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
    return isActive(state.value, steps);
  }

  value(key: string): MachineState['value'] | undefined {
    return this.states.get(key)?.value;
  }

  context<Context>(key: string): Context | undefined {
    return this.states.get(key)?.context as Context | undefined;
  }

  keys(): readonly string[] {
    return this.sortedKeys;
  }

  start(machine: string, { key = machine, input }: { key?: string; input?: unknown } = {}): void {
    if (!Object.hasOwn(this.charts, machine)) {
      throw new Error(
        `There is no machine ${quote(machine)}. This game has: ${listChoices(Object.keys(this.charts))}.`,
      );
    }
    this.stop(key);
    this.process(key, () => this.commit(key, 'start', startMachine(this.instance(key, machine), copy(input))));
  }

  stop(key: string): void {
    const state = this.states.get(key);
    if (!state) return;
    this.states.delete(key);
    this.mailboxes.delete(key);
    this.sortedKeys = this.sortedKeys.filter((other) => other !== key);
    this.report(key, state.machine, { trigger: 'stop', from: state.value, to: null, taken: [], visited: [] });
  }

  send(key: string, event: string | MachineEvent): void {
    const message = typeof event === 'string' ? { type: event } : copy(event);
    const mailbox = this.mailboxes.get(key);
    if (mailbox) mailbox.push(message);
    else if (this.states.has(key)) this.process(key, () => this.deliver(key, message));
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
        this.states.set(key, Object.freeze({ ...state, timers: Object.freeze(state.timers.slice(1)) }));
        this.send(key, state.timers[0]!.event);
      }
    }
  }

  private isDue({ machine, timers }: MachineState): boolean {
    return timers.length > 0 && timers[0]!.due <= this.now(machine);
  }

  private now(machine: string): number {
    return this.charts[machine]!.clock?.(this.host.world) ?? this.host.context.tick;
  }

  private instance(key: string, machine: string): Instance {
    return {
      engine: this.host.engine,
      chart: this.charts[machine]!,
      key,
      now: this.now(machine),
      tickRate: this.tickRate,
    };
  }

  private process(key: string, first: () => void): void {
    const mailbox: MachineEvent[] = [];
    // A stop or a restart from within an action takes this mailbox away.
    const isOpen = (): boolean => this.mailboxes.get(key) === mailbox;
    this.mailboxes.set(key, mailbox);
    try {
      withBinding({ world: this.host.world, tickContext: this.host.context, key }, () => {
        first();
        for (let index = 0; index < mailbox.length && isOpen(); index++) {
          if (index >= MAX_CHAINED_EVENTS)
            throw new Error(`The actions of ${key} send it ${mailbox[index]!.type} without end.`);
          this.deliver(key, mailbox[index]!);
        }
      });
    } finally {
      if (isOpen()) this.mailboxes.delete(key);
    }
  }

  private deliver(key: string, event: MachineEvent): void {
    const state = this.states.get(key)!;
    // XState would still run the root's handlers on a finished machine.
    if (state.done) return;
    const transition = transitionMachine(this.instance(key, state.machine), state, event);
    if (transition.taken.length > 0) this.commit(key, event.type, transition);
  }

  private commit(key: string, trigger: string, { state, actions, taken, visited }: Transition): void {
    const from = this.states.get(key)?.value ?? null;
    if (from === null) this.sortedKeys = [...this.sortedKeys, key].sort();
    this.states.set(key, state);
    this.report(key, state.machine, { trigger, from, to: state.value, taken, visited });
    for (const action of actions) action();
  }

  private report(
    key: string,
    machine: string,
    change: Pick<TransitionEvent, 'trigger' | 'from' | 'to' | 'taken' | 'visited'>,
  ): void {
    this.host.report({ tick: this.host.context.tick, type: TRANSITION, key, machine, ...change });
  }
}
