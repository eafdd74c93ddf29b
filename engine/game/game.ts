import type { JsonSchema } from '../base/schema.ts';
import type { Random } from '../numbers/random.ts';
import type { AxisRange, Bindings, Input, InputLayout, KeyRepeat, KeyRepeats, PartialInput } from './input.ts';
import type { Resource, ResourceDefinitions, WithResources } from './resource.ts';
import type { Seats } from './seats.ts';
import type { Outcome } from './state.ts';
import type { Chart, MachineDefinition } from './statechart/chart.ts';
import type { DeclaredMachines, MachineReader, Machines } from './statechart/machines.ts';

export type InitContext<Setup = Record<string, unknown>, Resources = unknown> = InitBasics<Setup> &
  WithResources<Resources>;

interface InitBasics<Setup> {
  readonly seed: number;
  /** The number of seats in this run. */
  readonly players: number;
  /** Checked against the game's schema. Keep in the world what later ticks need of it. */
  readonly setup: Setup;
  readonly random: Random;
  emit(event: { readonly type: string; readonly [field: string]: unknown }): void;
}

/** `Charts` types the keys, states and events of the game's machines: see `MachineReader`. */
export type TickContext<
  Button extends string = never,
  Axis extends string = never,
  Charts = unknown,
  Resources = unknown,
> = TickBasics<Button, Axis, Charts> & WithResources<Resources>;

interface TickBasics<Button extends string, Axis extends string, Charts> {
  readonly tick: number;
  /** One for each player. */
  readonly inputs: readonly [Input<Button, Axis>, ...Input<Button, Axis>[]];
  /** For each player, the buttons that went down on this tick, or that repeat on it. */
  readonly pressed: readonly [Pressed<Button>, ...Pressed<Button>[]];
  readonly random: Random;
  readonly machines: Machines<Charts>;
  /** Tells the host that something happened. The event is copied, and checkpoints cover it. */
  emit(event: { readonly type: string; readonly [field: string]: unknown }): void;
}

type Pressed<Button extends string> = Readonly<Record<[Button] extends [never] ? string : Button, boolean>>;

export type MoveContext<
  Button extends string = never,
  Axis extends string = never,
  Charts = unknown,
  Resources = unknown,
> = TickContext<Button, Axis, Charts, Resources> & {
  /** Who makes the move, or who joins or leaves, counted from 0. */
  readonly player: number;
};

/** A command or a move. */
export interface CommandDefinition<World = unknown, Context = TickContext> {
  readonly description?: string;
  /** A schema for each argument, with its name as `title`. Without this, any arguments pass. */
  readonly args?: readonly JsonSchema[];
  run(world: World, context: Context, ...args: never[]): void;
}

export interface BotOptions {
  /** The bot's own stream; drawing from it does not touch the game. */
  readonly random: Random;
  readonly player: number;
  /** The number of seats in this run. */
  readonly players: number;
}

export interface BotSight<Reader> {
  /** The tick that the bot's answer will be played on. */
  readonly tick: number;
  readonly machines: Reader;
}

/** Makes one player for one run. It may remember things, but must only read the world. */
export type Bot<World = unknown, Charts = unknown, Resources = unknown> = BotReading<
  World,
  MachineReader<Charts>,
  WithResources<Resources>
>;

/** A bot that also makes moves: `move('guess', 'crane')` plays one for its player on the coming tick. */
export type BotWithMoves<World = unknown, Charts = unknown, Resources = unknown> = BotReading<
  World,
  MachineReader<Charts>,
  Mover & WithResources<Resources>
>;

interface Mover {
  move(name: string, ...args: unknown[]): void;
}

// It takes the reader and not the charts, so that a bot without types also fits a game that has them.
type BotReading<World, Reader, More = unknown> = (
  options: BotOptions,
) => (world: World, sight: BotSight<Reader> & More) => PartialInput;

/** One of the player's own finished runs. */
export interface PastRun {
  /** The replay's digest. */
  readonly replay: string;
  /** Its last tick. */
  readonly tick: number;
  readonly outcome: Outcome;
}

/** Lets earlier runs shape a new one, through `setup`, so that each replay stays self-contained. */
export interface Inheritance<Setup = Record<string, unknown>> {
  /** The part of the setup that follows from these runs, oldest first. Given only its own sources, it must come out the same. */
  setup(runs: readonly PastRun[]): Partial<Setup>;
  /** The digests of the runs that a setup claims to follow from, oldest first. */
  sources(setup: Setup): string[];
}

export interface GameDefinition<
  World,
  Button extends string,
  Axis extends string,
  Setup,
  Charts = unknown,
  Resources = unknown,
  ResourceName extends string = never,
  OnlyResource = unknown,
> {
  /** Lower-case letters, digits, `-` and `_`. */
  readonly id: string;
  /** The rules version. Raise it when a released game's behaviour changes. */
  readonly version: number;
  readonly title?: string;
  readonly description?: string;
  /** With a range, each run chooses its number of seats. */
  readonly players?: number | Seats;
  readonly tickRate?: number;
  readonly input: {
    readonly buttons?: readonly Button[];
    readonly axes?: Readonly<Record<Axis, AxisRange>>;
    /** The buttons that are `pressed` again and again while they are held. */
    readonly repeat?: { readonly [Name in NoInfer<Button>]?: KeyRepeat };
    /** One for each local player. */
    readonly bindings?: readonly Bindings<NoInfer<Button>, NoInfer<Axis>>[];
  };
  readonly setup?: JsonSchema;
  /** For the compiler only. `types: {} as { machines: Charts }` checks every key, state and event: see `MachineReader`. */
  readonly types?: { readonly machines: Charts };
  /** State that a library owns. TypeScript infers their types from `create`, so put them before `init`. */
  readonly resources?: ResourceDefinitions<Resources, ResourceName, OnlyResource, NoInfer<Setup>>;
  readonly machines?: Readonly<Record<string, MachineDefinition<NoInfer<World>>>> &
    NoInfer<DeclaredMachines<World, Charts>>;
  readonly commands?: Readonly<
    Record<string, CommandDefinition<NoInfer<World>, NoInfer<TickContext<Button, Axis, Charts, Resources>>>>
  >;
  /** What a player can do with arguments, such as typing a word. Unlike commands, moves leave a run ranked. */
  readonly moves?: Readonly<
    Record<string, CommandDefinition<NoInfer<World>, NoInfer<MoveContext<Button, Axis, Charts, Resources>>>>
  >;
  // No NoInfer on this World or the next: TypeScript checks a typed function before it reads `init: ({ random }) => ...`.
  readonly bots?: Readonly<
    Record<string, BotReading<World, NoInfer<MachineReader<Charts>>, NoInfer<Mover & WithResources<Resources>>>>
  >;
  /** What must hold after every tick. The fuzzer checks these. */
  readonly invariants?: Readonly<
    Record<string, (world: World, machines: NoInfer<MachineReader<Charts>>, resources: NoInfer<Resources>) => boolean>
  >;
  /** The types of the events that mark progress, for markers and for comparing runs by their splits. */
  readonly milestones?: readonly string[];
  readonly inherit?: Inheritance<NoInfer<Setup>>;
  init(context: InitContext<Setup, NoInfer<Resources>>): World;
  tick(world: NoInfer<World>, context: NoInfer<TickContext<Button, Axis, Charts, Resources>>): void;
  /** A player of an online match has gone away. Their seat stays, and they may come back. */
  onLeave?(world: NoInfer<World>, context: NoInfer<MoveContext<Button, Axis, Charts, Resources>>): void;
  /** A player who was away is back. Everyone is there at the start, without a call. */
  onJoin?(world: NoInfer<World>, context: NoInfer<MoveContext<Button, Axis, Charts, Resources>>): void;
  /** Asked after every tick, so keep it cheap. A replay ends when `over` is true. */
  outcome(world: NoInfer<World>, machines: NoInfer<MachineReader<Charts>>, resources: NoInfer<Resources>): Outcome;
  /** True while only input or a move can change anything (title, pause). Live play then stops ticking. */
  idle?(world: NoInfer<World>, machines: NoInfer<MachineReader<Charts>>): boolean;
  /** Whether a run with this setup may rank. By default only a setup with nothing switched on does. */
  ranked?(setup: NoInfer<Setup>): boolean;
}

/** A symbol, so that a game can still be spread into a new definition, whose keys are checked. */
export const CHECKER: unique symbol = Symbol.for('retick.checker');

/** Says what is wrong with a value in one sentence, or gives undefined. */
export type SchemaChecker = (schema: JsonSchema, value: unknown, name: string) => string | undefined;

/** A checked definition with its defaults filled in, as `defineGame` returns it. */
export interface Game<World = unknown> {
  readonly id: string;
  readonly version: number;
  readonly title: string;
  readonly description: string;
  /** The fewest players, which a run has unless it asks for more. */
  readonly players: number;
  readonly seats: Seats;
  readonly tickRate: number;
  readonly input: InputLayout & { readonly bindings: readonly Bindings[]; readonly repeat?: KeyRepeats };
  readonly setup: JsonSchema;
  readonly machines: Readonly<Record<string, Chart>>;
  readonly commands: Readonly<Record<string, CommandDefinition>>;
  readonly moves: Readonly<Record<string, CommandDefinition<unknown, MoveContext>>>;
  readonly bots: Readonly<Record<string, Bot>>;
  readonly invariants: Readonly<
    Record<string, (world: unknown, machines: MachineReader, resources?: unknown) => boolean>
  >;
  readonly milestones: readonly string[];
  readonly inherit?: Inheritance;
  /** Undefined if it has none. */
  readonly resources?: Readonly<Record<string, Resource>>;
  /** @internal Checks a setup or an argument against its schema. A page that only records has a smaller checker. */
  readonly [CHECKER]: SchemaChecker;
  init(context: InitContext): World;
  tick(world: World, context: TickContext): void;
  onLeave?(world: World, context: MoveContext): void;
  onJoin?(world: World, context: MoveContext): void;
  outcome(world: World, machines: MachineReader, resources?: unknown): Outcome;
  idle(world: World, machines: MachineReader): boolean;
  ranked(setup: Record<string, unknown>): boolean;
}
