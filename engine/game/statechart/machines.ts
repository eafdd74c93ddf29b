import type {
  AnyStateMachine,
  ContextFrom,
  EventFromLogic,
  InputFrom,
  SnapshotFrom,
  StateSchemaFrom,
  StateValue,
} from 'xstate';
import type { MachineDefinition } from './chart.ts';
import type { MachineEvent } from './machine-state.ts';

/**
 * Reads machine instances by key. Without `Charts`, any string compiles as a key, a state or an event.
 * With it, only the game's own do. It has one entry for each of the game's `machines`.
 *
 * @example
 * interface Charts {
 *   scene: typeof scene;
 *   boss: { machine: typeof boss; key: `boss-${number}` };
 * }
 */
export type MachineReader<Charts = unknown> = unknown extends Charts ? UntypedReader : TypedReader<Charts>;

/** Starts, stops and reads a game's machine instances, and sends them events. `Charts` is as for `MachineReader`. */
export type Machines<Charts = unknown> = unknown extends Charts ? UntypedMachines : TypedMachines<Charts>;

/**
 * The paths of a machine's states, such as `'playing' | 'playing.boss'`. Only `setup().createMachine()` keeps
 * them in a machine's type. For any other machine this is `string`.
 */
export type StatePath<Machine extends AnyStateMachine> = Machine extends unknown
  ? string extends ValueOf<Machine>
    ? string
    : PathIn<StateSchemaFrom<Machine>>
  : never;

/** Makes a game's `machines` agree with its `Charts`. */
export type DeclaredMachines<World, Charts> = {
  readonly [Name in keyof Charts]: MachineDefinition<World, MachineOf<Charts[Name]>>;
};

interface UntypedReader {
  has(key: string): boolean;
  /** Whether the instance runs and is in this state, as in `matches('scene', 'playing.boss')`. */
  matches(key: string, path: string): boolean;
  /** XState's state value, or undefined if no such instance runs. */
  value(key: string): StateValue | undefined;
  context<Context = unknown>(key: string): Readonly<Context> | undefined;
  /** The keys of all instances, sorted. */
  keys(): readonly string[];
}

interface UntypedMachines extends UntypedReader {
  /** Starts an instance of the named machine, in place of any that has this key. The key defaults to the name. */
  start(machine: string, options?: { readonly key?: string; readonly input?: unknown }): void;
  /** Drops an instance and its timers, without exit actions. Nothing happens if there is none. */
  stop(key: string): void;
  /** Fires the instance's due timers now, not at the start of the next tick. Ties go in the order of the chart. */
  fireTimers(key: string): void;
  /**
   * Takes the transition and runs its actions before it returns. An event that an instance's own
   * action sends it waits until the transition is complete.
   */
  send(key: string, event: string | MachineEvent): void;
}

interface TypedReader<Charts> {
  has(key: AnyKey<Charts>): boolean;
  /** Whether the instance runs and is in this state, as in `matches('scene', 'playing.boss')`. */
  matches<Key extends AnyKey<Charts>>(key: Key, path: StatePath<MachineAt<Charts, Key>>): boolean;
  /** XState's state value, or undefined if no such instance runs. */
  value<Key extends AnyKey<Charts>>(key: Key): ValueOf<MachineAt<Charts, Key>> | undefined;
  context<Key extends AnyKey<Charts>>(key: Key): Readonly<ContextFrom<MachineAt<Charts, Key>>> | undefined;
  /** This form lets typed machines be handed to code that takes untyped ones. */
  context<Context>(key: AnyKey<Charts>): Readonly<Context> | undefined;
  /** The keys of all instances, sorted. */
  keys(): readonly AnyKey<Charts>[];
}

interface TypedMachines<Charts> extends TypedReader<Charts> {
  /** Starts an instance of the named machine, in place of any that has this key. The key defaults to the name. */
  start<Name extends keyof Charts & string>(machine: Name, ...options: StartArguments<Charts, Name>): void;
  /** Drops an instance and its timers, without exit actions. Nothing happens if there is none. */
  stop(key: AnyKey<Charts>): void;
  /** Fires the instance's due timers now, not at the start of the next tick. Ties go in the order of the chart. */
  fireTimers(key: AnyKey<Charts>): void;
  /** Takes the transition and runs its actions before it returns. An event with no fields may be given by its type. */
  send<Key extends AnyKey<Charts>>(key: Key, event: Sendable<EventFromLogic<MachineAt<Charts, Key>>>): void;
}

type MachineOf<Entry> = Extract<Entry extends { machine: infer Machine } ? Machine : Entry, AnyStateMachine>;

type KeyOf<Charts, Name extends keyof Charts> = Charts[Name] extends { key: infer Key extends string }
  ? Key
  : Name & string;

type AnyKey<Charts> = { [Name in keyof Charts]: KeyOf<Charts, Name> }[keyof Charts];

/** A union, where several machines take turns under one key. */
type MachineAt<Charts, Key> = {
  [Name in keyof Charts]: Key extends KeyOf<Charts, Name> ? MachineOf<Charts[Name]> : never;
}[keyof Charts];

type ValueOf<Machine> = SnapshotFrom<Machine> extends { value: infer Value } ? Value : never;

type PathIn<Schema> = Schema extends { states: infer States }
  ? {
      [Key in keyof States]: Key extends string | number ? `${Key}` | `${Key}.${PathIn<States[Key]>}` : never;
    }[keyof States]
  : never;

type Sendable<Event> = Event extends { type: infer Type }
  ? Event | ({ type: Type } extends Event ? Type : never)
  : never;

/** `key` is required where the name is not one of the keys, and `input` where the machine needs it. */
type StartOptions<Name, Key, Input> = ([Name] extends [Key] ? { readonly key?: Key } : { readonly key: Key }) &
  (undefined extends Input ? { readonly input?: Input } : { readonly input: Input });

type StartArguments<Charts, Name extends keyof Charts> = OptionalIfEmpty<
  StartOptions<Name, KeyOf<Charts, Name>, InputFrom<MachineOf<Charts[Name]>>>
>;

type OptionalIfEmpty<Options> = Record<never, never> extends Options ? [options?: Options] : [options: Options];
