import type { AnyActorScope, AnyMachineSnapshot } from 'xstate';
import { quote, RetickError } from '../../base/errors.ts';
import { copy, duplicate } from '../../base/json.ts';
import { refuseMissingAction } from './chart.ts';
import { type Change, type Instance, type Microstep, type Statecharts, Trail } from './instance.ts';
import type { MachineEvent, MachineState, Timer } from './machine-state.ts';
import { Self, type Underway } from './self.ts';
import { restoreSnapshot, saveSnapshot } from './snapshot.ts';
import { usesWorld } from './world-bindings.ts';

interface ExecutableAction {
  readonly type: string;
  readonly info: unknown;
  readonly params: unknown;
  readonly exec?: (info: unknown, params: unknown) => void;
}

/** Runs a machine as an XState actor would. Each event starts from the saved state, so a restored run cannot differ. */
export const STATECHARTS_2: Statecharts = {
  admit({ fault }) {
    if (fault) throw new RetickError('bad_game', fault);
  },
  listKeys: (keys) => [...keys],
  start(instance, input) {
    // A saved state would turn it into text, and the game would then no longer find the instance.
    if (typeof instance.key !== 'string')
      throw new Error(`The key of a ${instance.chart.name} must be text; got ${quote(instance.key)}. Use String(id).`);
    new Transition(instance, undefined, 'start').start(input);
  },
  send: (instance, state, event) => new Transition(instance, state, event.type).send(state, event),
};

/**
 * Stands in for XState's actor for one start or one event.
 *
 * An actor runs each action as it meets it, before the new state is known. Here an action on the world waits until the
 * end of its step, so that `machines` can show it the state that it leads to. It runs sooner if something comes that
 * could tell the difference: a read of the world, or any other kind of action.
 */
class Transition implements Underway {
  readonly instance: Instance;
  private readonly before: MachineState | undefined;
  private readonly trigger: string;
  private readonly trail = new Trail();
  timers: readonly Timer[];
  private waiting: (() => void)[] = [];
  /** XState's own actions, such as setting a timer, take effect after all others. */
  private readonly deferred: (() => void)[] = [];
  snapshot: AnyMachineSnapshot | undefined;
  private change: Change | undefined;

  constructor(instance: Instance, before: MachineState | undefined, trigger: string) {
    this.instance = instance;
    this.before = before;
    this.trigger = trigger;
    this.timers = before?.timers ?? [];
  }

  /** As in XState, the first state is settled before any action runs. */
  start(input: unknown): void {
    const { machine } = this.instance.chart;
    // Each instance gets a context of its own, so that no run can change the one in the machine's definition.
    const { config } = machine;
    if (typeof config.context === 'object') machine.config = { ...config, context: duplicate(config.context) };
    this.snapshot = machine.getInitialSnapshot(this.scope(), input) as AnyMachineSnapshot;
    machine.config = config;
    if (this.snapshot.status === 'error') throw this.snapshot.error;
    this.show(this.snapshot);
    this.runWaiting();
    this.finish(this.snapshot);
  }

  send(before: MachineState, event: MachineEvent): void {
    const { instance } = this;
    this.snapshot = restoreSnapshot(instance.chart, before);
    instance.underway = this;
    try {
      const snapshot = instance.chart.machine.transition(this.snapshot, event, this.scope());
      if (snapshot.status === 'error') throw snapshot.error;
      if (this.change || snapshot.status !== 'active') this.finish(snapshot);
    } catch (error) {
      // The game may catch this, and must not be left with half a transition in its state.
      if (instance.isRunning()) instance.put(before);
      throw error;
    }
  }

  private execute({ type, info, params, exec }: ExecutableAction): void {
    if (!exec) throw new Error(refuseMissingAction(this.instance.chart.name, type));
    if (!this.before || usesWorld(exec)) this.waiting.push(() => exec(info, params));
    else {
      // XState's own actions only defer their work, so nothing has to run before them.
      if (!type.startsWith('xstate.')) this.runWaiting();
      exec(info, params);
    }
  }

  endStep(microstep: Microstep): void {
    this.trail.add(this.instance.chart, microstep);
    if (!this.before || microstep._transitions.length === 0) return;
    this.show(microstep.snapshot);
    this.runWaiting();
  }

  runWaiting(): void {
    const actions = this.waiting;
    if (actions.length === 0) return;
    this.waiting = [];
    this.report();
    for (const action of actions) action();
  }

  /** A transition stands before its actions' events in the tick's list, so it is reported before it is complete. */
  private report(): Change {
    const from = this.before?.value ?? null;
    this.change ??= this.instance.report(this.trigger, { from, to: from, taken: this.trail.taken, visited: [] });
    return this.change;
  }

  /** Lets `machines` read the state that a step has reached. */
  private show({ value, context }: AnyMachineSnapshot): void {
    const { instance, timers } = this;
    if (!instance.isRunning()) return;
    instance.put({ machine: instance.chart.name, value, context, history: {}, done: false, timers });
    this.report().to = value;
  }

  private finish(snapshot: AnyMachineSnapshot): void {
    const { instance } = this;
    const change = this.report();
    change.visited = this.trail.visited(snapshot);
    for (const effect of this.deferred) effect();
    if (!instance.isRunning()) return;
    const state = saveSnapshot(instance, snapshot, this.timers);
    instance.put(state);
    change.to = state.value;
  }

  post(event: MachineEvent): void {
    if (this.before) this.runWaiting();
    this.instance.mailbox.push(copy(event));
  }

  private scope(): AnyActorScope {
    const self = new Self(this);
    return {
      self,
      system: self,
      actionExecutor: (action: ExecutableAction) => this.execute(action),
      defer: (effect: () => void) => this.deferred.push(effect),
      emit: this.instance.emit,
      // A replay is played many times, on servers too, so a machine's `log` prints nothing.
      logger: ignore,
    } as unknown as AnyActorScope;
  }
}

function ignore(): void {}
