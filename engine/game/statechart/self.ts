import type { AnyMachineSnapshot } from 'xstate';
import { refuseChildren } from './chart.ts';
import { type Instance, type Microstep, ticksOf, withTimer } from './instance.ts';
import type { MachineEvent, Timer } from './machine-state.ts';

/** The transition that a `Self` belongs to. */
export interface Underway {
  readonly instance: Instance;
  /** As in XState, the snapshot from before the event. There is none until the first state is settled. */
  readonly snapshot: AnyMachineSnapshot | undefined;
  timers: readonly Timer[];
  /** Sends the instance an event, to be handled after this one. */
  post(event: MachineEvent): void;
  endStep(microstep: Microstep): void;
}

/**
 * What a machine's actions get as `self` and as `system`: an actor that is alone in its system, and whose timers
 * are part of the state. The names are XState's.
 */
export class Self {
  readonly id: string;
  readonly sessionId: string;
  readonly system: Self = this;
  readonly scheduler: Self = this;
  private readonly underway: Underway;

  constructor(underway: Underway) {
    this.id = this.sessionId = underway.instance.key;
    this.underway = underway;
  }

  /** Bound, as XState's is. */
  get send(): (event: MachineEvent) => void {
    return (event) => this.underway.post(event);
  }

  getSnapshot(): AnyMachineSnapshot {
    const { snapshot } = this.underway;
    if (!snapshot) throw new Error(`The machine ${this.id} has no snapshot until it has started.`);
    return snapshot;
  }

  getPersistedSnapshot(): unknown {
    return this.underway.instance.chart.machine.getPersistedSnapshot(this.getSnapshot());
  }

  stop(): void {
    this.send({ type: 'xstate.stop' });
    // The events that were waiting are dropped.
    const { mailbox } = this.underway.instance;
    mailbox.splice(0, mailbox.length - 1);
  }

  subscribe(): never {
    this.refuse('listens to an actor');
  }

  on(): never {
    this.subscribe();
  }

  get(): undefined {}

  getAll(): object {
    return {};
  }

  schedule(_: Self, to: unknown, event: MachineEvent, delay: number, id: string | null = null): void {
    const { instance, timers } = this.underway;
    this.checkTarget(to);
    this.underway.timers = withTimer(timers, { id, due: instance.now() + ticksOf(delay, instance.tickRate), event });
  }

  cancel(_: Self, id: string): void {
    this.underway.timers = this.underway.timers.filter((timer) => timer.id !== id);
  }

  _relay(_: Self, to: unknown, event: MachineEvent): void {
    this.checkTarget(to);
    this.send(event);
  }

  _sendInspectionEvent(microstep: Microstep): void {
    this.underway.endStep(microstep);
  }

  /** XState calls this when it makes a child. */
  _bookId(): never {
    this.refuse('spawns an actor');
  }

  private checkTarget(to: unknown): void {
    if (to !== this) this.refuse('sends to another actor');
  }

  private refuse(what: string): never {
    throw new Error(refuseChildren(this.underway.instance.chart.name, what));
  }
}
