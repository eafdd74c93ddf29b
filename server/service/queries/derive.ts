import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { defineTask, type Task } from '../../pool/task.ts';
import { type ColumnTypes, storedName } from './columns.ts';
import { type Room, sqlText, withDuckDb } from './duck.ts';

export interface DeriveInput extends Room {
  readonly folder: string;
  readonly columnTypes: ColumnTypes;
  readonly results: readonly { readonly replay: string; readonly content: Uint8Array }[];
}

/** Writes some replays' cached rows as one Parquet file in the folder, and gives its path. */
export const deriveTask: Task<DeriveInput, string> = defineTask(
  import.meta.url,
  'deriveTask',
  async ({ folder, columnTypes, results, memoryMegabytes }) => {
    const [source, file] = [join(folder, 'rows.ndjson'), join(folder, 'rows.parquet')];
    const lines = results.map(
      ({ replay, content }) => `{"replay":${JSON.stringify(replay)},${gunzipSync(content).subarray(1)}\n`,
    );
    await writeFile(source, lines);
    const longest = Math.max(2 ** 20, ...lines.map((line) => Buffer.byteLength(line)));
    const filled = columnTypes.filter(([, type]) => type !== 'NULL');
    const lists = [['tick', 'BIGINT'], ...filled.map(([name, type]) => [storedName(name), type])];
    const copy = `copy (
        select replay, unnest(range(len(tick))) as number, ${lists.map(([name]) => `unnest(${name}) as ${name}`).join()}
        from read_json(${sqlText(source)}, format = 'newline_delimited', maximum_object_size = ${longest},
          hive_partitioning = false,
          columns = { replay: 'VARCHAR', ${lists.map(([name, type]) => `${name}: '${type}[]'`).join()} })
      ) to ${sqlText(file)} (format parquet, use_tmp_file false)`;
    await withDuckDb({ memoryMegabytes, files: [source, file] }, (connection) => connection.run(copy));
    return file;
  },
);
