/** The same for every row, and not an option: more rounds after a poor result would bias the figures. */
export const ROUNDS = 5;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((values.length - 1) / 2)] + sorted[Math.floor(values.length / 2)]) / 2;
}

export const figure = (value: number): string =>
  value.toLocaleString('en', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

export const range = (values: number[]): string => `${figure(Math.min(...values))} to ${figure(Math.max(...values))}`;

export function markdownTable(head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  return [line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n');
}

/** The median, with the lowest and highest round in brackets. */
export const spread = (values: number[]): string =>
  figure(median(values)) + (values.length > 1 ? ` (${range(values)})` : '');

export const percentile = (samples: number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1] ?? Number.NaN;
