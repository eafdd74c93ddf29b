import type { Command } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { writeReplayFile } from '../../base/files.ts';
import { commandLine, count } from '../../base/text.ts';
import { isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { withPool } from '../../pool/pool.ts';
import { buildOnce } from '../../tools/build/build.ts';
import { describeReach } from '../../tools/explore/reach.ts';
import { FUZZ_DEFAULTS, type FuzzOptions, fuzz } from '../../tools/fuzz/fuzz.ts';
import { keepCartridge } from '../common/cartridges.ts';
import {
  dataOption,
  jsonObject,
  jsonOption,
  parsePlayers,
  parseSeed,
  parseTick,
  wholeNumber,
} from '../common/options.ts';
import { EXIT, exitWith, printResult } from '../common/output.ts';

interface Options extends FuzzOptions {
  readonly output: string;
  readonly data: string;
}

export default function define(command: Command): void {
  command
    .argument('<game>', "a shipped game's id, or a path")
    .option('--seed <n>', 'the seed of all runs', parseSeed, FUZZ_DEFAULTS.seed)
    .option('--runs <n>', 'how many runs to play', wholeNumber(1, 10_000_000), FUZZ_DEFAULTS.runs)
    .option('--ticks <n>', 'the most ticks in each run', parseTick, FUZZ_DEFAULTS.ticks)
    .option('--players <n>', 'how many play in every run; by default each number that the game allows', parsePlayers)
    .option('--setup <json>', "fields for every run's setup", jsonObject)
    .option('-o, --output <file>', 'where to write the replay of a failure', 'failure.retick')
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(game: string, { output, data, ...options }: Options): Promise<void> {
  const cartridge = await buildOnce(game);
  if (isCapturedCartridge(cartridge))
    throw new RetickError(
      'bad_usage',
      `${cartridge.game} is a captured game, and the fuzzer needs one that is written for Retick. Try: ${commandLine(['doctor', game])}`,
    );
  const { runs, ticks, invariants, reach, shrunk } = await withPool((pool) => fuzz(pool, cartridge, options));
  if (!shrunk) {
    const held = invariants > 0 ? `${count(invariants, 'invariant')} held` : 'it has no invariants';
    const summary = `${cartridge.game}: no rule failed in ${count(runs, 'run')} and ${count(ticks, 'tick')}, and ${held}.`;
    printResult(
      { ok: true, invariant: null, tick: null, runs, ticks, reach },
      [summary, ...describeReach(reach)].join('\n'),
    );
    return;
  }
  const { script, replay, inputsBefore } = shrunk;
  const { invariant, tick, message } = shrunk.failure;
  exitWith(EXIT.found);
  if (!replay) {
    const { seed, setup, players } = script;
    const seats = players === undefined ? '' : `, ${count(players, 'player')}`;
    printResult(
      { ok: false, invariant, tick, message, seed, setup, players, reach },
      `${message}\nIt fails to start with seed ${seed}${seats} and setup ${JSON.stringify(setup)}, so there is no replay to write.`,
    );
    return;
  }
  await writeReplayFile(output, replay);
  await keepCartridge(cartridge, data);
  const [inputs, commands, moves] = [script.inputs.length, script.commands.length, script.moves?.length];
  printResult(
    { ok: false, invariant, tick, message, file: output, inputs, commands, moves, runs, ticks, reach },
    [
      message,
      `Found in run ${runs}, and shrunk from ${inputsBefore} to ${count(inputs, 'input')}${moves ? `, ${count(moves, 'move')}` : ''} and ${count(commands, 'command')}.`,
      `Wrote ${output}. Dropped on the viewer, it opens at the failure. To see the state there:`,
      `  ${commandLine(['inspect', output, '--game', game, '--at', String(replay.meta?.openAt)])}`,
    ].join('\n'),
  );
}
