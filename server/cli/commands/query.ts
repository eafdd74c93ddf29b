import { type Command, Option } from 'commander';
import { DEFAULT_LIMITS, SqlProcess } from '../../service/queries/sql-process.ts';
import type { QueryOptions } from '../common/ask.ts';
import { dataOption, jsonOption, wholeNumber } from '../common/options.ts';
import { databaseOption, threadsOption } from '../common/service-options.ts';

export default function define(command: Command): void {
  const { maxRows, maxSeconds, maxMemory } = DEFAULT_LIMITS;
  command
    .argument('<sql>', 'one SELECT over the tables replays, events and probe')
    .option('--probe <file>', 'a JavaScript or TypeScript file whose samples fill the table probe')
    .option('--game-id <id>', "cover only this game's replays, and so play no others")
    .addOption(
      new Option('--format <form>', "the form of the answer (default: by the output file's ending, or a table)")
        .choices(['table', 'json', 'csv', 'parquet'])
        .conflicts('json'),
    )
    .option('-o, --output <file>', 'write the answer to this file')
    .option('--max-rows <n>', 'refuse an answer with more rows', wholeNumber(1, 2 ** 31 - 1), maxRows)
    .option(
      '--max-seconds <n>',
      'stop the SQL after this long; playing does not count',
      wholeNumber(1, 86_400),
      maxSeconds,
    )
    .option('--max-memory <mb>', 'stop the SQL if it needs more megabytes', wholeNumber(512, 2 ** 20), maxMemory)
    .addOption(dataOption())
    .addOption(databaseOption())
    .addOption(threadsOption(0))
    .addOption(jsonOption())
    .action(run);
}

async function run(sql: string, options: QueryOptions): Promise<void> {
  const sqlProcess = new SqlProcess(options);
  // DuckDB starts in its process while this one loads the rest, which is most of the time that a cached answer takes.
  const tables = sqlProcess.check(sql);
  tables.catch(() => {});
  try {
    await (await import('../common/ask.ts')).ask({ sql, tables, sqlProcess }, options);
  } finally {
    await sqlProcess.close();
  }
}
