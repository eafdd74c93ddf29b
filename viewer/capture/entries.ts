// How a tick's entries become inputs and commands, and back. docs/file-format.md describes it.

import type { CommandEntry } from '../../engine/replay/index.ts';

export type Point = readonly [x: number, y: number];

// biome-ignore lint/suspicious/noExplicitAny: each kind of entry has data of its own
type EntryData = any;

/** Something that reached the page. Its points stand apart from its data, because they differ each time. */
export type Entry = readonly [kind: string, data: EntryData, ...points: Point[]];

/** Each point is replaced by 0 or 1, the pair of axes that holds it, unless both pairs are taken. */
type Shape = readonly [kind: string, data: unknown, ...points: (Point | number)[]];

export type Axes = Record<'ms' | 'entries' | 'x' | 'y' | 'x2' | 'y2', number>;

export const AT_REST: Axes = { ms: 0, entries: 0, x: 0, y: 0, x2: 0, y2: 0 };

/** The command that defines the next list. Each argument is a new shape, or the number of an earlier one. */
export const DEFINE = 'entries';

/** All that says whether a tick has entries. */
const STAMP = ['entries', 'x', 'y', 'x2', 'y2'] as const;
const isStampedAlike = (a: Axes, b: Axes): boolean => STAMP.every((axis) => a[axis] === b[axis]);

/**
 * Play repeats itself, so each list of entries is written once and is a number from then on. A list is played on the
 * tick that changes its number or its points, so the quiet ticks after it need no input of their own.
 */
export class Dictionary {
  readonly shapes: Shape[] = [];
  readonly lists: number[][] = [[]];
  private readonly numbers = new Map<string, number>();

  learn({ name, args }: CommandEntry): void {
    if (name !== DEFINE) return;
    this.addList(args.map((item) => (typeof item === 'number' ? item : this.addShape(item as Shape))));
  }

  /** Changes `axes` from those of the tick before, and gives a command's arguments if the list is new. */
  pack(entries: readonly Entry[], axes: Axes): unknown[] | undefined {
    if (entries.length === 0) return undefined;
    const before = { ...axes };
    const held: Point[] = [];
    const refer = (point: Point): Point | number => {
      const slot = held.findIndex(([x, y]) => x === point[0] && y === point[1]);
      if (slot >= 0) return slot;
      return held.length < 2 ? held.push(point) - 1 : point;
    };
    const args: unknown[] = [];
    const list = entries.map(([kind, data, ...points]) => {
      const shape: Shape = [kind, data, ...points.map(refer)];
      const known = this.numbers.get(JSON.stringify(shape));
      args.push(known ?? shape);
      return known ?? this.addShape(shape);
    });
    if (held[0]) [axes.x, axes.y] = held[0];
    if (held[1]) [axes.x2, axes.y2] = held[1];
    const known = this.numbers.get(list.join());
    axes.entries = known ?? this.addList(list);
    if (isStampedAlike(axes, before)) axes.entries *= -1;
    return known === undefined ? args : undefined;
  }

  private addShape(shape: Shape): number {
    this.numbers.set(JSON.stringify(shape), this.shapes.length);
    return this.shapes.push(shape) - 1;
  }

  private addList(list: number[]): number {
    this.numbers.set(list.join(), this.lists.length);
    return this.lists.push(list) - 1;
  }
}

/** A tick's entries, or undefined if no command has defined its list. It is no method, so that the recorder can leave it out. */
export function unpack({ lists, shapes }: Dictionary, axes: Axes, before: Axes): Entry[] | undefined {
  if (isStampedAlike(axes, before)) return [];
  const { entries, x, y, x2, y2 } = axes;
  const resolve = (point: Point | number): Point => (point === 0 ? [x, y] : point === 1 ? [x2, y2] : (point as Point));
  return lists[Math.abs(entries)]?.map((number) => {
    const [kind, data, ...points] = shapes[number]!;
    return [kind, data, ...points.map(resolve)];
  });
}
