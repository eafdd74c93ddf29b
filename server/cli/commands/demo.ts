import type { Command } from 'commander';
import { commandLine, count, indent } from '../../base/text.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { stockBotRuns } from '../../service/replays/bot-runs.ts';
import { openService } from '../../service/startup/service.ts';
import type { StoreOptions } from '../../service/store/store.ts';
import { collect, DEFAULT_DATA, dataOption, jsonOption, parseTick, wholeNumber } from '../common/options.ts';
import { printResult } from '../common/output.ts';
import { progressMeter } from '../common/progress.ts';
import { recallAddress } from '../common/server-address.ts';
import { databaseOption } from '../common/service-options.ts';

interface Options extends StoreOptions {
  readonly game?: string[];
  readonly runs: number;
  readonly ticks: number;
}

const MAX_RUNS = 10_000;

export default function define(command: Command): void {
  command
    .option('--game <game>', "a shipped game's id, or a path; may be repeated (default: the shipped games)", collect)
    .option('--runs <n>', 'how many runs of each game', wholeNumber(1, MAX_RUNS), 12)
    .option('--ticks <n>', 'the most ticks of a run; it ends early when the game is over', parseTick, 18_000)
    .addOption(dataOption())
    .addOption(databaseOption())
    .addOption(jsonOption())
    .action(run);
}

async function run({ game: named = [], runs, ticks, data, database }: Options): Promise<void> {
  const games = named.length > 0 ? [...new Set(named)] : SHIPPED_GAMES;
  const own = games.filter((game) => !SHIPPED_GAMES.includes(game));
  const service = await openService({ data, database, games: own, shipped: own.length < games.length });
  const onProgress = progressMeter(games.length * runs, false);
  const stocked = await stockBotRuns(service, { games, runs, ticks, onProgress }).finally(() => service.close());
  const origin = await recallAddress({ data, database });
  const results = stocked.map((result) => ({ ...result, url: `${origin}/insights/${result.game}` }));
  const store = database ? ['--database', 'URL'] : data === DEFAULT_DATA ? [] : ['--data', data];
  const serve = commandLine(['serve', ...store, ...own.flatMap((game) => ['--game', game])]);
  printResult(
    results,
    [
      ...results.map(({ game, added }) => `${game}: ${count(runs, 'run')} by bots, ${added} of them new.`),
      `With the server running (${serve}), open:`,
      ...indent(results.map(({ url }) => url)),
    ].join('\n'),
  );
}
