import type { Command } from 'commander';
import type { CommandEntry } from '../../../engine/replay/index.ts';
import { writeReplayFile } from '../../base/files.ts';
import { describeRun } from '../../base/text.ts';
import { withPool } from '../../pool/pool.ts';
import { buildOnce } from '../../tools/build/build.ts';
import { recordTask } from '../../tools/tasks.ts';
import { keepCartridge } from '../common/cartridges.ts';
import { dataOption, jsonList, jsonObject, jsonOption, parsePlayers, parseSeed, parseTick } from '../common/options.ts';
import { EXIT, exitWith, note, printResult } from '../common/output.ts';

interface Options {
  readonly seed: number;
  readonly ticks: number;
  readonly players?: number;
  readonly bot: string;
  readonly setup?: Record<string, unknown>;
  readonly commands?: CommandEntry[];
  readonly output: string;
  readonly data: string;
}

export default function define(command: Command): void {
  command
    .argument('<game>', "a shipped game's id, or a path")
    .option('--seed <n>', 'the seed', parseSeed, 1)
    .option('--ticks <n>', 'the most ticks to play; it ends early when the game is over', parseTick, 3600)
    .option('--players <n>', 'how many play; by default the fewest that the game allows', parsePlayers)
    .option('--bot <name>', 'the bot that plays every seat', 'random')
    .option('--setup <json>', "the game's setup", jsonObject)
    .option('--commands <json>', 'commands to run, as in \'[{"tick": 5, "name": "heal", "args": [3]}]\'', jsonList)
    .requiredOption('-o, --output <file>', 'the replay to write, .retick or .json')
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(game: string, { output, data, ...options }: Options): Promise<void> {
  const cartridge = await buildOnce(game);
  const { replay, outcome, fault } = await withPool((pool) =>
    pool.run(recordTask, { cartridge, options }, { game: cartridge.game }),
  );
  await writeReplayFile(output, replay);
  await keepCartridge(cartridge, data);
  printResult(
    { file: output, ticks: replay.ticks, outcome, fault },
    `Wrote ${output}: ${describeRun(replay.ticks, replay.tickRate, outcome)}`,
  );
  if (!fault && replay.ending?.message) note(`The recording stopped early. ${replay.ending.message}`);
  if (!fault) return;
  note(`retick: ${fault.message}`);
  exitWith(EXIT.found);
}
