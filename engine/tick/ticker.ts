import { checkTree } from '../base/check.ts';
import { RuleError } from '../base/errors.ts';
import { beat } from '../base/heartbeat.ts';
import { copy, sortKeys, type Tree } from '../base/json.ts';
import { checkCommand } from '../game/arguments.ts';
import type { Engine } from '../game/engine.ts';
import type { Game, TickContext } from '../game/game.ts';
import { type Input, pressedSince } from '../game/input.ts';
import type { Command, GameEvent, State } from '../game/state.ts';
import { TRANSITION } from '../game/statechart/machine-state.ts';
import { MachineRunner, type RunnerHost } from '../game/statechart/runner.ts';
import { type RandomState, randomOver } from '../numbers/random.ts';

const NO_EVENTS: readonly GameEvent[] = Object.freeze([]);

type MutableContext = { -readonly [Key in keyof TickContext]: TickContext[Key] };

/**
 * What a tick means: its commands, then due timers, then the game's rules. It holds all of the state but
 * the world, which it is handed, so `step` runs it on an immer draft and `advance` on a private copy.
 */
export class Ticker implements RunnerHost {
  world: unknown;
  readonly engine: Engine;
  readonly context: MutableContext;
  readonly machines: MachineRunner;
  private readonly game: Game;
  private readonly randomWords: Uint32Array;
  private readonly nothingPressed: TickContext['pressed'];
  private events: GameEvent[] | undefined;

  constructor(game: Game, state: Omit<State, 'world'>, engine: Engine) {
    this.game = game;
    this.engine = engine;
    this.randomWords = Uint32Array.from(state.random);
    this.machines = new MachineRunner(game.machines, game.tickRate, state.machines, this);
    const inputs = state.previousInputs as TickContext['inputs'];
    this.nothingPressed = this.pressedBetween(inputs, inputs);
    this.context = {
      tick: state.tick,
      inputs,
      pressed: this.nothingPressed,
      random: randomOver(this.randomWords),
      machines: this.machines,
      emit: (event) => this.report(stampEvent(event, this.context.tick)),
    };
  }

  /** Handing over the same `inputs` array as last time says that nothing changed. */
  run(world: unknown, inputs: readonly Input[], commands: readonly Command[]): readonly GameEvent[] {
    const { context, game } = this;
    const tick = context.tick + 1;
    for (let index = 0; index < commands.length; index++) checkCommand(game, commands[index]!, tick);
    beat(tick);
    this.world = world;
    context.tick = tick;
    context.pressed = inputs === context.inputs ? this.nothingPressed : this.pressedBetween(context.inputs, inputs);
    context.inputs = inputs as TickContext['inputs'];
    try {
      for (let index = 0; index < commands.length; index++) {
        const { name, args } = commands[index]!;
        game.commands[name]!.run(world, context, ...(sortKeys(args) as never[]));
      }
      this.machines.fireDueTimers();
      game.tick(world, context);
    } catch (error) {
      throw new RuleError(game.id, tick, error);
    }
    return this.takeEvents();
  }

  report(event: GameEvent): void {
    this.events ??= [];
    this.events.push(event);
  }

  takeEvents(): readonly GameEvent[] {
    const events = this.events ?? NO_EVENTS;
    this.events = undefined;
    return events;
  }

  get random(): RandomState {
    const words = this.randomWords;
    return [words[0]!, words[1]!, words[2]!, words[3]!];
  }

  save<World>(world: World): State<World> {
    const { tick, inputs } = this.context;
    return { tick, random: this.random, previousInputs: inputs, machines: this.machines.save(), world };
  }

  private pressedBetween(before: readonly Input[], now: readonly Input[]): TickContext['pressed'] {
    const pressed = now.map((input, player) => pressedSince(this.game.input, before[player]!, input));
    return pressed as unknown as TickContext['pressed'];
  }
}

function stampEvent(payload: Tree, tick: number): GameEvent {
  const type = payload?.type;
  if (typeof type !== 'string' || type === TRANSITION) {
    throw new Error(`emit takes an object with a type of the game's own, as in emit({ type: 'coin_found' }).`);
  }
  const event: Tree = { tick, type };
  for (const key in payload) {
    const value = payload[key];
    if (key === 'type' || key === 'tick' || value === undefined) continue;
    event[key] = copy(value);
    if (typeof value !== 'string' && !Number.isFinite(value)) checkTree(event[key], `the event ${type}.${key}`);
  }
  return event as GameEvent;
}
