// What the statements of the Insights page share.
import type { Table } from '../queries/select.ts';
import { asObjects } from '../queries/table.ts';

/** The runs that are counted, with how many of their ticks are. */
export const RUNS = `runs as (
  select id as replay, counted.ticks, tick_rate, played_by, bot, title, created_at
  from replays join counted on counted.replay = replays.id)`;

/** Over a row for each run: how many there are, and the one in the middle by its tick. */
export const MEDIAN_RUN = `count(*) as runs,
  list({'replay': replay, 'tick': tick, 'seconds': tick / tick_rate} order by tick, replay)[(count(*) + 1) // 2] as median`;

export interface MedianRun {
  readonly runs: number;
  readonly median: { readonly replay: string; readonly tick: number; readonly seconds: number };
}

/** Collects a statement's parameters, so that nothing a caller sent is ever part of its SQL. */
export class Parameters {
  readonly values: Record<string, string | number> = {};

  add(value: string | number): string {
    const name = `p${Object.keys(this.values).length}`;
    this.values[name] = value;
    return `$${name}::${typeof value === 'number' ? 'double' : 'varchar'}`;
  }

  /** The test for an event of this type that has each of the fields, which are written as in `cause=rock`. */
  isEvent(type: string, fields: readonly string[] = []): string {
    const tests = fields.map((field) => {
      const [name = '', ...value] = field.split('=');
      const pointer = `/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`;
      return `json_extract_string(data, ${this.add(pointer)}) = ${this.add(value.join('='))}`;
    });
    return `(${[`type = ${this.add(type)}`, ...tests].join(' and ')})`;
  }
}

export function rowsOf<Row>(table: Table | undefined): Row[] {
  return asObjects(table!) as Row[];
}
