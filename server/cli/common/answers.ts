// The forms in which `query` gives an answer.
import { escapeUnseen } from '../../../engine/base/index.ts';
import { count } from '../../base/text.ts';
import type { Table } from '../../service/queries/select.ts';
import type { Remark, Tally } from '../../service/queries/tally.ts';

const MAX_CELL_LENGTH = 80;
const MAX_REMARKS_SHOWN = 5;

/** Aligned columns for a person, with numbers to the right. */
export function asText({ columns, rows }: Table): string {
  const cells = [columns, ...rows].map((row) => row.map(shown));
  const widths = columns.map((_, index) => cells.reduce((width, row) => Math.max(width, row[index]!.length), 0));
  const isNumeric = columns.map((_, index) => rows.some((row) => typeof row[index] === 'number'));
  const lineOf = (row: readonly string[]): string =>
    row
      .map((cell, index) => (isNumeric[index] ? cell.padStart(widths[index]!) : cell.padEnd(widths[index]!)))
      .join('  ')
      .trimEnd();
  const [heading, ...lines] = cells.map(lineOf);
  return [heading, lineOf(widths.map((width) => '-'.repeat(width))), ...lines].join('\n');
}

function shown(value: unknown): string {
  const text = typeof value === 'string' ? value : value === null ? 'NULL' : JSON.stringify(value);
  const line = escapeUnseen(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return line.length > MAX_CELL_LENGTH ? `${line.slice(0, MAX_CELL_LENGTH - 3)}...` : line;
}

/** `played` is how many runs this command had to play. */
export function describeTally({ counted, skipped, reasons, remarks }: Tally, played: number): string[] {
  const list = (verb: string, groups: readonly Remark[]): string[] => [
    ...groups
      .slice(0, MAX_REMARKS_SHOWN)
      .map(({ message, count: runs, example }) => `${verb} ${count(runs, 'run')}, such as ${example}. ${message}`),
    ...(groups.length > MAX_REMARKS_SHOWN ? [`And ${count(groups.length - MAX_REMARKS_SHOWN, 'more cause')}.`] : []),
  ];
  return [
    `${count(counted, 'run')} counted, ${skipped} skipped. Played ${played === 0 ? 'nothing' : count(played, 'run')}.`,
    ...list('Skipped', reasons),
    ...list('Take care with', remarks),
  ];
}
