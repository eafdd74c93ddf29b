import { type Game, type Move, type PartialInput, sampleCommand } from '../../../engine/game/index.ts';
import { createRandom, type Random } from '../../../engine/numbers/index.ts';
import { botPlayers } from '../../../engine/run/index.ts';
import type { Simulation } from '../../../engine/tick/index.ts';

/** Gives all players' inputs for the next tick, and adds their moves to `moves`. */
export type Players = (simulation: Simulation, moves: Move[]) => PartialInput[];

/** The shortest and the longest time, in ticks. */
type Span = readonly [number, number];

/** One way of pressing things at random. What it leaves out matters most: a button such as quit hides all later play. */
export interface Style {
  /** The buttons, axes and moves that it ever touches. */
  readonly controls: readonly string[];
  /** How likely each button is to be down. Without it, they go down one at a time. */
  readonly chance?: number;
  readonly hold: Span;
  /** How long it lets go of everything after each hold. */
  readonly wait: Span;
}

const TAP: Span = [1, 3];
const BRIEF: Span = [2, 22];
const LONG: Span = [20, 150];
const VERY_LONG: Span = [100, 900];
const NO_WAIT: Span = [0, 0];
/** How likely a hold is to begin with a move. */
const MOVE_CHANCE = 0.7;
const USUAL_CHANCE = 0.35;
// Pausing as often as moving would spend half of each run in a menu.
const PAUSE_WEIGHT = 0.03;

/**
 * The first runs without a bot leave nothing to luck: one uses every control, two use one half each, and one uses none.
 * So each button is left out of a busy run.
 */
export function openingStyle(game: Game, seed: number, run: number): Style | undefined {
  const all = createRandom(seed, 'controls').shuffle(controlsOf(game));
  const half = all.length >> 1;
  const controls = [all, all.slice(half), all.slice(0, half), []][run / 2];
  return controls && { controls, chance: USUAL_CHANCE, hold: BRIEF, wait: NO_WAIT };
}

export function drawStyle(game: Game, random: Random): Style {
  const all = random.shuffle(controlsOf(game));
  const half = Math.ceil(all.length / 2);
  const controls = all.slice(0, random.pick([1, 2, 3, half, half, all.length - 1, all.length]));
  const [hold, wait] = random.pick<[Span, Span]>([
    [TAP, TAP],
    [TAP, BRIEF],
    [BRIEF, NO_WAIT],
    [BRIEF, NO_WAIT],
    [BRIEF, LONG],
    [BRIEF, VERY_LONG],
    [LONG, NO_WAIT],
    [VERY_LONG, TAP],
  ]);
  return { controls, chance: random.pick([undefined, undefined, USUAL_CHANCE, USUAL_CHANCE, 0.7]), hold, wait };
}

export function stylePlayers({ game, inputs }: Simulation, style: Style, random: Random): Players {
  const usable = Object.entries(game.moves).filter(([name]) => style.controls.includes(controlOfMove(name)));
  const known = Object.fromEntries(usable);
  const players = inputs.map((_, player) => {
    let input: PartialInput = {};
    let ticksLeft = 0;
    let isHolding = false;
    return (moves: Move[]) => {
      for (; ticksLeft === 0; isHolding = !isHolding) {
        ticksLeft = random.int(...(isHolding ? style.wait : style.hold));
        input = isHolding ? {} : drawInput(game, style, random);
        const move = !isHolding && usable.length > 0 && random.chance(MOVE_CHANCE) && sampleCommand(known, random);
        if (move) moves.push({ player, ...move });
      }
      ticksLeft -= 1;
      return input;
    };
  });
  return (_, moves) => players.map((play) => play(moves));
}

/** One of the game's own bots, with short bursts of other input. */
export function botWithBursts(game: Game, bot: string, wild: Players, random: Random): Players {
  const steady = botPlayers(game, bot, random.int(0, 0xffff_ffff));
  let burstTicks = 0;
  return (simulation, moves) => {
    if (burstTicks > 0) burstTicks -= 1;
    else if (random.chance(1 / (4 * game.tickRate))) burstTicks = random.int(1, Math.ceil(game.tickRate / 2));
    const inputs = steady(simulation, moves);
    return burstTicks > 0 ? wild(simulation, moves) : inputs;
  };
}

function drawInput({ input }: Game, { controls, chance }: Style, random: Random): PartialInput {
  const buttons = input.buttons.filter((button) => controls.includes(button));
  const weights = buttons.map((button) => (button === 'pause' ? PAUSE_WEIGHT : 1));
  const only = chance === undefined && buttons.length > 0 ? random.weighted(weights) : undefined;
  const held = buttons.filter((_, index) => (chance ? random.chance(chance * weights[index]!) : index === only));
  const axes = Object.entries(input.axes)
    .filter(([axis]) => controls.includes(axis))
    .map(([axis, { min, max }]) => [axis, random.chance(0.2) ? random.pick([min, max]) : random.int(min, max)]);
  return Object.fromEntries([...held.map((button) => [button, true]), ...axes]);
}

function controlsOf({ input, moves }: Game): string[] {
  return [...input.buttons, ...Object.keys(input.axes), ...Object.keys(moves).map(controlOfMove)];
}

/** A move may have a button's name. */
function controlOfMove(name: string): string {
  return `move ${name}`;
}
