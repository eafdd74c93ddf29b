import type { Tree } from '../../../engine/base/index.ts';
import { findMismatch, RuleError } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { type Command, completeInputs, NO_COMMANDS, type PartialInput, sameInput } from '../../../engine/game/index.ts';
import { createRandom, type Random } from '../../../engine/numbers/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { entryOfInput } from '../../../engine/replay/index.ts';
import { botPlayers } from '../../../engine/run/index.ts';
import { Simulation } from '../../../engine/tick/index.ts';
import { sampleSetup, sampleValue } from './sample.ts';

export interface ExploreOptions {
  readonly seed: number;
  /** Picks the style of play, so that consecutive runs differ. */
  readonly run: number;
  readonly ticks: number;
  /** Fields that every run's setup has. */
  readonly setup?: Tree;
}

const SECONDS_BETWEEN_COMMANDS = 6;

/**
 * Makes one run of seeded play. Half of the runs use the game's own bot, which gets further than random input. Half of
 * each kind also vary the setup and send commands. If a rule fails, the script ends on that tick.
 */
export function explore(game: Game, { seed, run, ticks, setup: given }: ExploreOptions): Script {
  const random = createRandom(seed, 'explore', run);
  const meddles = run % 4 >= 2;
  const varied = { ...sampleSetup(game.setup, random, meddles), ...given };
  const setup = findMismatch(game.setup, varied, '') ? (given ?? {}) : varied;
  const script: Script = { game: game.id, seed: random.int(0, 0xffff_ffff), setup, ticks: 0, inputs: [], commands: [] };
  const ownBots = Object.keys(game.bots).filter((name) => name !== 'random');
  const play = players(game, run % 2 === 1 && ownBots.length > 0 ? random.pick(ownBots) : 'random', random);
  try {
    const simulation = Simulation.start(game, script);
    simulation.checks = 'quick';
    while (script.ticks < ticks && !simulation.over) {
      const inputs = completeInputs(game.input, game.players, play(simulation));
      const commands = meddles ? sampleCommands(game, random) : NO_COMMANDS;
      const tick = ++script.ticks;
      inputs.forEach((input, player) => {
        if (!sameInput(input, simulation.inputs[player]!))
          script.inputs.push(entryOfInput(game.input, input, tick, player));
      });
      for (const command of commands) script.commands.push({ tick, ...command });
      simulation.next(inputs, commands);
    }
  } catch (error) {
    // The caller plays the script, hits the same error, and reports it.
    if (!(error instanceof RuleError)) throw error;
  }
  return script;
}

/** The named bot, with short bursts of random input. */
function players(game: Game, bot: string, random: Random): (simulation: Simulation) => PartialInput[] {
  const [steady, wild] = [bot, 'random'].map((name) => botPlayers(game, name, random.int(0, 0xffff_ffff)));
  let burstTicks = 0;
  return (simulation) => {
    if (burstTicks > 0) burstTicks -= 1;
    else if (random.chance(1 / (4 * game.tickRate))) burstTicks = random.int(1, Math.ceil(game.tickRate / 2));
    const inputs = steady!(simulation);
    return burstTicks > 0 ? wild!(simulation) : inputs;
  };
}

/**
 * Sends only commands that have schemas for their arguments, because otherwise there is no way to know what to pass.
 */
function sampleCommands(game: Game, random: Random): readonly Command[] {
  if (!random.chance(1 / (SECONDS_BETWEEN_COMMANDS * game.tickRate))) return NO_COMMANDS;
  const commands = Object.entries(game.commands).flatMap(([name, definition]) => {
    const args = definition.args?.map((schema) => sampleValue(schema, random));
    return args && !args.includes(undefined) ? [{ name, args }] : [];
  });
  return commands.length > 0 ? [random.pick(commands)] : NO_COMMANDS;
}
