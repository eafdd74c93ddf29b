import { type Command, InvalidArgumentError } from 'commander';
import { LIMITS } from '../../../engine/base/index.ts';
import { writeReplayFile } from '../../base/files.ts';
import { count, describeRun } from '../../base/text.ts';
import { withPool } from '../../pool/pool.ts';
import { buildOnce } from '../../tools/build/build.ts';
import type { PlayerResult } from '../../tools/match/match.ts';
import { type MatchJob, matchTask } from '../../tools/match/task.ts';
import { keepCartridge } from '../common/cartridges.ts';
import { dataOption, jsonObject, jsonOption, parseSeed, parseTick, wholeNumber } from '../common/options.ts';
import { EXIT, exitWith, note, printResult } from '../common/output.ts';

interface Options extends MatchJob {
  readonly output?: string;
  readonly data: string;
}

export default function define(command: Command): void {
  command
    .argument('<game>', "a shipped game's id, or a path")
    .option('--players <n>', 'how many play (default: as many as the game allows)', wholeNumber(1, LIMITS.players))
    .option('--seed <n>', 'the seed of the game, the bots and the network', parseSeed, 1)
    .option('--ticks <n>', 'the most ticks to play; it ends early when the game is over', parseTick, 3600)
    .option('--bot <name>', 'the bot that plays each seat', 'random')
    .option('--setup <json>', "the game's setup", jsonObject)
    .option('--latency <ms>', 'the round trip to the server; 40,200 gives each seat its own', parseLatencies, [100])
    .option('--jitter <ms>', 'the most by which a packet takes longer', upTo(500), 0)
    .option('--loss <percent>', 'how many packets are lost and sent again', upTo(50), 0)
    .option('--outages', 'now and then hide a tab, drop a connection, reload a page or restart the server')
    .option('-o, --output <file>', 'the replay to write, .retick or .json')
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(game: string, { output, data, ...options }: Options): Promise<void> {
  const cartridge = await buildOnce(game);
  const { replay, problems, ...result } = await withPool((pool) =>
    pool.run(matchTask, { cartridge, options }, { game: cartridge.game }),
  );
  if (output) {
    await writeReplayFile(output, replay);
    await keepCartridge(cartridge, data);
  }
  const total = (field: keyof PlayerResult): number => result.players.reduce((sum, player) => sum + player[field], 0);
  const summary = describeRun(replay.ticks, replay.tickRate, result.outcome);
  printResult(
    {
      ok: problems.length === 0,
      file: output,
      ticks: replay.ticks,
      rollbacks: total('rollbacks'),
      stalledTicks: total('stalledTicks'),
      filledInputs: total('filledInputs'),
      ...result,
      problems,
    },
    [output ? `Wrote ${output}: ${summary}` : `Played ${summary}`, ...result.players.map(describePlayer)].join('\n'),
  );
  if (replay.players === 1) note('This match had one seat. A room needs at least two.');
  for (const problem of problems) note(`retick: ${problem}`);
  if (problems.length > 0) exitWith(EXIT.found);
}

function describePlayer(player: PlayerResult, seat: number): string {
  const depth =
    player.rollbacks > 0 ? ` (${player.meanDepth.toFixed(1)} ticks deep, at most ${player.deepestRollback})` : '';
  return [
    `player ${seat}: ping ${player.pingMilliseconds} ms`,
    count(player.rollbacks, 'rollback') + depth,
    `${count(player.stalledTicks, 'tick')} stalled`,
    `${count(player.filledInputs, 'input')} filled in`,
  ].join(', ');
}

function parseLatencies(text: string): number[] {
  return text.split(',').map(upTo(1000));
}

function upTo(max: number): (text: string) => number {
  return (text) => {
    if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number from 0 to ${max}, without a unit.`);
  };
}
