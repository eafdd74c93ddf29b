import type { Game } from '../../engine/game/index.ts';
import { restingValue } from '../../engine/game/index.ts';
import { type InputEntry, indexAfter, type Script } from '../../engine/replay/index.ts';

/** One button or axis of one player over a range of ticks, with a value for each column of pixels. */
export interface InputRow {
  readonly player: number;
  readonly name: string;
  readonly isAxis: boolean;
  /** For a button, the share of the column's time that it was held; for an axis, its mean place in its range. */
  readonly columns: Float32Array;
}

export function inputColumns(
  { input, players }: { input: Pick<Game['input'], 'buttons' | 'axes'>; players: number },
  { inputs }: Pick<Script, 'inputs'>,
  from: number,
  to: number,
  count: number,
): InputRow[] {
  const ticksAColumn = (to - from) / count;
  const firstInside = indexAfter(inputs, from);
  const rows: InputRow[] = [];
  for (let player = 0; player < players; player++) {
    const own = [...input.buttons, ...Object.keys(input.axes)].map((name, index) => ({
      player,
      name,
      isAxis: index >= input.buttons.length,
      columns: new Float32Array(count),
    }));
    let held: InputEntry | undefined;
    for (let index = firstInside - 1; index >= 0 && !held; index--)
      if (inputs[index]!.player === player) held = inputs[index];
    let since = from;
    const fill = (until: number): void => {
      const [left, right] = [(since - from) / ticksAColumn, (until - from) / ticksAColumn];
      for (const { name, isAxis, columns } of own) {
        const range = input.axes[name]!;
        const level = isAxis
          ? ((held?.axes?.[name] ?? restingValue(range)) - range.min) / (range.max - range.min || 1)
          : Number(held?.held.includes(name) ?? false);
        for (let column = Math.floor(left); level > 0 && column < Math.min(right, count); column++)
          columns[column]! += level * (Math.min(right, column + 1) - Math.max(left, column));
      }
      since = until;
    };
    for (let index = firstInside; index < inputs.length && inputs[index]!.tick < to; index++) {
      if (inputs[index]!.player !== player) continue;
      fill(inputs[index]!.tick);
      held = inputs[index];
    }
    fill(to);
    // A button that is never pressed would only be an empty line.
    const isUsed = ({ name, isAxis }: InputRow): boolean =>
      inputs.some(
        (entry) => entry.player === player && (isAxis ? entry.axes?.[name] !== undefined : entry.held.includes(name)),
      );
    rows.push(...own.filter(isUsed));
  }
  return rows;
}
