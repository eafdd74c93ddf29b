// The SQL that gives a query its tables.
import { quote, RetickError } from '../../../engine/base/index.ts';
import type { Segment } from '../store/derived.ts';
import { type ColumnTypes, jsonForDuckDb, storedName, unite } from './columns.ts';
import { sqlName, sqlText } from './duck.ts';

/** A table that is held in derived files. */
export interface FileTable {
  readonly known: ColumnTypes;
  readonly segments: readonly Segment[];
  /** The only replays whose rows may be seen, if the files hold others too. */
  readonly only: readonly string[] | undefined;
}

/** One statement that makes a table, with its parameters. */
export type Setup = readonly [sql: string, ...parameters: string[]];

/** Rows that are few enough to be sent along with each query. */
export function tableOfRows(name: string, types: Readonly<Record<string, string>>, rows: readonly object[]): Setup {
  const shape = sqlText(JSON.stringify([types]));
  const select = `select unnest(row) from (select unnest(from_json($1::varchar, ${shape})) as row)`;
  return [`create table ${name} as ${select}`, jsonForDuckDb(rows)];
}

/** If it `isNumbered`, the view also has the column `number`: the order of a replay's rows. */
export function viewsOfFiles(name: string, { known, segments, only }: FileTable, isNumbered: boolean): Setup[] {
  const columns = unite([known, ...segments.map(({ columnTypes }) => columnTypes as ColumnTypes)]);
  refuseTwins(columns);
  const selectOf = (has: ColumnTypes): string => {
    const types = new Map(has);
    const values = columns.map(([column, wanted]) => {
      const type = types.get(column) ?? 'NULL';
      const stored = wanted === 'JSON' && type !== 'JSON' ? `to_json(${storedName(column)})` : storedName(column);
      return `${type === 'NULL' ? 'null' : stored}::${wanted === 'NULL' ? 'DOUBLE' : wanted} as ${sqlName(column)}`;
    });
    return `select ${['replay', 'tick', ...values, ...(isNumbered ? ['number'] : [])].join()}`;
  };
  const filesByColumns = new Map<string, string[]>();
  for (const { columnTypes, file } of segments) {
    const key = JSON.stringify(columnTypes);
    filesByColumns.set(key, [...(filesByColumns.get(key) ?? []), sqlText(file)]);
  }
  const parts = [...filesByColumns].map(
    ([key, files]) => `${selectOf(JSON.parse(key))} from read_parquet([${files.join()}], hive_partitioning = false)`,
  );
  const none = `${selectOf([])} from (select '' as replay, 0::bigint as tick, 0::bigint as number) where false`;
  const all = `select * from (${parts.join(' union all ') || none})`;
  if (!only) return [[`create view ${name} as ${all}`]];
  return [
    tableOfRows(
      `${name}_replays`,
      { id: 'VARCHAR' },
      only.map((id) => ({ id })),
    ),
    [`create view ${name} as ${all} where replay in (select id from ${name}_replays)`],
  ];
}

function refuseTwins(columns: ColumnTypes): void {
  const seen = new Map<string, string>();
  for (const [name] of columns) {
    const twin = seen.get(name.toLowerCase());
    if (twin !== undefined)
      throw new RetickError(
        'bad_usage',
        `The probe has the keys ${quote(twin)} and ${quote(name)}, which SQL takes for one.`,
      );
    seen.set(name.toLowerCase(), name);
  }
}
