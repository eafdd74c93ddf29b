import type { HeatMap, HeatQuery, WorldArea } from '../../protocol/insights.ts';
import type { Statement, Table } from '../queries/select.ts';
import { Parameters, rowsOf } from './statements.ts';

/** Without an event, the positions are the table `probe`. */
type Source = Pick<HeatQuery, 'event' | 'where'>;

/** Along the area's longer side. */
const USUAL_CELLS = 48;
/** An area of whole units up to this long is taken for tiles, which cells of another size would draw as stripes. */
const MAX_TILES = 96;
const MAX_COORDINATE = 1e12;
const MARGIN_SHARE = 0.04;
/** A fitted area is never a sliver, as it would be for a game that moves along one line. */
const MIN_SIDE_SHARE = 0.4;

function positionsOf({ event, where }: Source, parameters: Parameters): string {
  if (event === undefined) return 'probe';
  return `(select replay, tick, unnest(json_transform(data, '{"x": "DOUBLE", "y": "DOUBLE"}'))
    from events where ${parameters.isEvent(event, where)})`;
}

export function extentStatement(source: Source): Statement {
  const parameters = new Parameters();
  const sql = `select min(x), min(y), max(x), max(y) from ${positionsOf(source, parameters)}
    where abs(x) < ${MAX_COORDINATE} and abs(y) < ${MAX_COORDINATE}`;
  return { sql, parameters: parameters.values };
}

/** An area around all the positions, for a game that does not say where they lie. */
export function readExtent({ rows }: Table): WorldArea {
  const [left = 0, top = 0, right = 0, bottom = 0] = rows[0]!.map(Number);
  const longer = Math.max(right - left, bottom - top) || 1;
  const sideOf = (length: number): number => Math.max(length, longer * MIN_SIDE_SHARE) + 2 * MARGIN_SHARE * longer;
  const [width, height] = [sideOf(right - left), sideOf(bottom - top)];
  return { left: (left + right - width) / 2, top: (top + bottom - height) / 2, width, height };
}

/** Positions outside the area make one row, without a cell. One on its far edge belongs to the last cell. */
export function heatStatement(source: Source, area: WorldArea): Statement {
  const parameters = new Parameters();
  const { cellSize, columns, rows } = gridOf(area);
  const [left, top, right, bottom, size] = [
    area.left,
    area.top,
    area.left + area.width,
    area.top + area.height,
    cellSize,
  ].map((value) => parameters.add(value));
  const sql = `select case when x between ${left} and ${right} and y between ${top} and ${bottom} then
      least(floor((y - ${top}) / ${size}), ${rows - 1})::int * ${columns} + least(floor((x - ${left}) / ${size}), ${columns - 1})::int
    end as cell, count(*) as count, arg_min(replay, tick) as replay, min(tick) as tick
    from ${positionsOf(source, parameters)} where x is not null and y is not null
    group by cell order by count desc, cell`;
  return { sql, parameters: parameters.values };
}

export function readHeat(table: Table, area: WorldArea): Omit<HeatMap, 'tally' | 'maxRuns'> {
  const { cellSize, columns } = gridOf(area);
  const rows = rowsOf<{ cell: number | null; count: number; replay: string; tick: number }>(table);
  const cells = rows.flatMap(({ cell, ...rest }) =>
    cell === null ? [] : [{ column: cell % columns, row: Math.floor(cell / columns), ...rest }],
  );
  return { area, cellSize, cells, outside: rows.find(({ cell }) => cell === null)?.count ?? 0 };
}

function gridOf({ width, height }: WorldArea): { cellSize: number; columns: number; rows: number } {
  const longer = Math.max(width, height);
  const cells = Number.isInteger(longer) && longer > USUAL_CELLS / 2 && longer <= MAX_TILES ? longer : USUAL_CELLS;
  const [columns, rows] = [Math.ceil((width * cells) / longer), Math.ceil((height * cells) / longer)];
  return { cellSize: longer / cells, columns, rows };
}
