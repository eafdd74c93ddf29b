import { extname } from 'node:path';
import type { Command } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { isSealed, type Replay, type Script } from '../../../engine/replay/index.ts';
import { naming, writeReplayFile } from '../../base/files.ts';
import { describeRun } from '../../base/text.ts';
import { withPool } from '../../pool/pool.ts';
import { sealTask } from '../../tools/tasks.ts';
import { type CartridgeOptions, findCartridge, keepCartridge } from '../common/cartridges.ts';
import { cartridgesOption, dataOption, gameOption, jsonOption } from '../common/options.ts';
import { EXIT, exitWith, note, noteUnused, printResult } from '../common/output.ts';
import { openReplay } from '../common/replays.ts';

export default function define(command: Command): void {
  command
    .argument('<in>', 'a replay in either form, a script without checkpoints, or a share link')
    .argument('<out>', 'the file to write; its ending, .json or .retick, picks the form')
    .addOption(gameOption())
    .addOption(cartridgesOption())
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(input: string, output: string, options: CartridgeOptions): Promise<void> {
  if (!['.json', '.retick'].includes(extname(output).toLowerCase()))
    throw new RetickError('bad_usage', `${output} must end in .json or .retick, which picks the form.`);
  const script = await openReplay(input);
  const { game, cartridges } = options;
  if (isSealed(script))
    noteUnused({ game, cartridges }, 'on a replay that has checkpoints, which is copied and not played');
  const replay = isSealed(script) ? script : await naming(input, () => play(script, input, options));
  await writeReplayFile(output, replay);
  printResult(
    { file: output, ticks: replay.ticks, ending: replay.ending },
    `Wrote ${output}: ${describeRun(replay.ticks, replay.tickRate, null)}`,
  );
}

async function play(script: Script, file: string, options: CartridgeOptions): Promise<Replay> {
  const { cartridge } = await findCartridge(script, options, file);
  const { replay, fault } = await withPool((pool) =>
    pool.run(sealTask, { cartridge, replay: script }, { game: cartridge.game }),
  );
  // Code that was trusted for one command must not become the project's own.
  if (options.cartridges === undefined) await keepCartridge(cartridge, options.data);
  if (fault) {
    note(`retick: ${fault.message}`);
    exitWith(EXIT.found);
  } else if (replay.ticks < script.ticks) {
    note(`The game is over at tick ${replay.ticks}, before the script's ${script.ticks}. The replay ends there.`);
  }
  return replay;
}
