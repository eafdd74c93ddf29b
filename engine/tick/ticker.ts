import { RuleError } from '../base/errors.ts';
import { beat } from '../base/heartbeat.ts';
import { deepFreeze, sortKeys, type Tree } from '../base/json.ts';
import { checkCommand } from '../game/arguments.ts';
import type { Engine } from '../game/engine.ts';
import type { Game, TickContext } from '../game/game.ts';
import { countHeld, type HeldTicks, type Input, pressedSince } from '../game/input.ts';
import type { LiveResources } from '../game/live-resources.ts';
import { isPresence } from '../game/presence.ts';
import { type Command, type GameEvent, isMove, type State } from '../game/state.ts';
import { TRANSITION } from '../game/statechart/machine-state.ts';
import { MachineRunner, type RunnerHost } from '../game/statechart/runner.ts';
import { type RandomState, randomOver } from '../numbers/random.ts';

const NO_EVENTS: readonly GameEvent[] = Object.freeze([]);

type MutableContext = { -readonly [Key in keyof TickContext]: TickContext[Key] };

/**
 * What a tick means: its commands and moves, then due timers, then the game's rules. It holds all of the state but
 * the world and the resources, which it is handed, so `step` and `advance` can each run it on a copy of their own.
 */
export class Ticker implements RunnerHost {
  world: unknown;
  readonly engine: Engine;
  readonly context: MutableContext;
  /** The context as this tick's rules have it. */
  lentContext: TickContext;
  readonly machines: MachineRunner;
  /** Undefined in a game without key repeat. */
  heldTicks: readonly HeldTicks[] | undefined;
  readonly resources: LiveResources | undefined;
  readonly randomWords: Uint32Array;
  private readonly game: Game;
  private readonly nothingPressed: TickContext['pressed'];
  private away: readonly number[];
  private events: GameEvent[] | undefined;

  constructor(game: Game, state: Omit<State, 'world'>, engine: Engine, resources?: LiveResources) {
    this.game = game;
    this.resources = resources;
    this.engine = engine;
    this.away = state.away ?? [];
    this.randomWords = Uint32Array.from(state.random);
    this.machines = new MachineRunner(game.machines, game.tickRate, state.machines, this);
    const inputs = state.previousInputs as TickContext['inputs'];
    this.nothingPressed = this.pressedBetween(inputs, inputs);
    if (game.input.repeat) this.heldTicks = state.heldTicks ?? this.countHeld(inputs);
    this.context = {
      tick: state.tick,
      inputs,
      pressed: this.nothingPressed,
      random: randomOver(this.randomWords),
      machines: this.machines,
      emit: (event) => this.report(stampEvent(event, this.context.tick, engine)),
      ...(resources && { resources: resources.live }),
    };
    engine.guard(this.context.random);
    this.lentContext = engine.lend(this.context);
  }

  /** Handing over the same `inputs` array as last time says that nothing changed. */
  run(world: unknown, inputs: readonly Input[], commands: readonly Command[]): readonly GameEvent[] {
    const { context, game } = this;
    const tick = context.tick + 1;
    for (let index = 0; index < commands.length; index++) checkCommand(game, commands[index]!, tick, inputs.length);
    beat(tick);
    this.resources?.beginTick(tick);
    this.world = world;
    context.tick = tick;
    this.heldTicks &&= this.countHeld(inputs);
    context.pressed =
      inputs === context.inputs && !this.heldTicks ? this.nothingPressed : this.pressedBetween(context.inputs, inputs);
    context.inputs = inputs as TickContext['inputs'];
    const lent = this.engine.lend(context);
    this.lentContext = lent;
    try {
      for (let index = 0; index < commands.length; index++) {
        const command = commands[index]!;
        const args = sortKeys(command.args) as never[];
        if (isMove(command)) game.moves[command.name]!.run(world, { ...lent, player: command.player }, ...args);
        else if (isPresence(command)) this.notePresence(args[0]!, args[1] === 'away');
        else game.commands[command.name]!.run(world, lent, ...args);
      }
      this.machines.fireDueTimers();
      game.tick(world, lent);
    } catch (error) {
      if (this.resources) this.resources.hasFailed = true;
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

  /** Leaves out the resources, which are slow to save. */
  save<World>(world: World): State<World> {
    const { tick, inputs } = this.context;
    const { random, heldTicks, away } = this;
    return {
      tick,
      random,
      previousInputs: inputs,
      ...(heldTicks && { heldTicks }),
      ...(away.length > 0 && { away }),
      machines: this.machines.save(),
      world,
    };
  }

  private notePresence(player: number, isAway: boolean): void {
    const { away } = this;
    if (away.includes(player) === isAway) return;
    this.away = [...this.context.inputs.keys()].filter((seat) => (seat === player ? isAway : away.includes(seat)));
    this.game[isAway ? 'onLeave' : 'onJoin']?.(this.world, { ...this.lentContext, player });
  }

  private countHeld(inputs: readonly Input[]): readonly HeldTicks[] {
    return deepFreeze(
      inputs.map((input, player) => countHeld(this.game.input.repeat!, this.heldTicks?.[player], input)),
    );
  }

  private pressedBetween(before: readonly Input[], now: readonly Input[]): TickContext['pressed'] {
    const pressed = now.map((input, player) =>
      pressedSince(this.game.input, before[player]!, input, this.heldTicks?.[player]),
    );
    // Both lists outlive the tick, so a rule that sorted one would reach the next.
    for (const list of [now, pressed]) this.engine.guard(list);
    return pressed as unknown as TickContext['pressed'];
  }
}

function stampEvent(payload: Tree, tick: number, engine: Engine): GameEvent {
  const type = payload?.type;
  if (typeof type !== 'string' || type === TRANSITION) {
    throw new Error(`emit takes an object with a type of the game's own, as in emit({ type: 'coin_found' }).`);
  }
  engine.checkEvent(payload, tick);
  const event: Tree = { tick, type };
  for (const key in payload) {
    const value = payload[key];
    if (key === 'type' || key === 'tick' || value === undefined) continue;
    const isSimple = typeof value === 'string' || Number.isFinite(value);
    event[key] = isSimple ? value : engine.copyMessage(value, `the event ${type}.${key}`);
  }
  return event as GameEvent;
}
