import { formatClock } from '../../../engine/base/index.ts';
import { indexAfter } from '../../../engine/replay/index.ts';
import type { InputRow } from '../../simulation/input-columns.ts';
import { type Still, stillAt } from '../../stage/picture.ts';
import { formatNumber } from '../../ui/format.ts';
import type { TickRange } from '../transport/playhead.ts';
import { type Mark, nearest } from '../transport/scrubber.ts';
import type { Lane } from './lanes.ts';

/** Where a track paints: its own strip of the canvas, with the origin at its top left. */
export interface Strip {
  readonly canvas: CanvasRenderingContext2D;
  readonly width: number;
  readonly range: TickRange;
  /** Nothing is known of later ticks yet. */
  readonly knownTick: number;
  /** Reads a variable of the theme, as in `theme('muted')`. */
  theme(name: string): string;
}

/** One row of the timeline. */
export interface Track {
  readonly name: string;
  readonly height: number;
  paint(strip: Strip): void;
  /** What stands at a tick, or within `reach` ticks of it. */
  find?(tick: number, reach: number): Mark | undefined;
}

const HUES = [178, 258, 305, 218, 345, 155, 282, 20, 198, 60];
const MIN_RULER_PIXELS = 76;

export function xOf({ width, range }: Strip, tick: number): number {
  return ((tick - range.from) / (range.to - range.from)) * width;
}

/** A captured game's thumbnails, edge to edge. */
export function stillTrack(stills: readonly Still[]): Track {
  const height = 44;
  return {
    name: 'Picture',
    height: height + 4,
    paint({ canvas, width, range, knownTick }) {
      const { image: first } = stills[0]!;
      const step = Math.max(24, Math.round((height * first.width) / first.height));
      for (let x = 0; x < width; x += step + 1) {
        const tickAt = (at: number): number => range.from + (at / width) * (range.to - range.from);
        if (tickAt(x) <= knownTick) canvas.drawImage(stillAt(stills, tickAt(x + step / 2))!.image, x, 2, step, height);
      }
    },
  };
}

/** Round times while a second or more lies between marks, and ticks when closer. */
export function rulerTrack(tickRate: number): Track {
  const steps = [1, 2, 5, 10, 20].filter((ticks) => ticks < tickRate);
  steps.push(
    ...[1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600].map((seconds) => seconds * tickRate),
  );
  return {
    name: '',
    height: 22,
    paint(strip) {
      const { canvas, range, width, theme } = strip;
      const step =
        steps.find((ticks) => (ticks * width) / (range.to - range.from) >= MIN_RULER_PIXELS) ?? steps.at(-1)!;
      canvas.font = `10px ${theme('mono')}`;
      for (let tick = Math.ceil(range.from / step) * step; tick <= range.to; tick += step) {
        const x = Math.round(xOf(strip, tick));
        canvas.fillStyle = theme('border');
        canvas.fillRect(x, 4, 1, canvas.canvas.height);
        canvas.fillStyle = theme('muted');
        if (x < width - 40)
          canvas.fillText(step < tickRate ? formatNumber(tick) : formatClock(tick, tickRate), x + 5, 11);
      }
    },
  };
}

export function laneTrack({ name, spans }: Lane, place: number): Track {
  return {
    name,
    height: 19,
    paint(strip) {
      const { canvas, range, width, knownTick, theme } = strip;
      const isDark = document.documentElement.dataset.theme === 'dark';
      canvas.font = `500 10.5px ${theme('font')}`;
      let paintedTo = -1;
      for (
        let index = Math.max(0, indexAfter(spans, range.from) - 1);
        (spans[index]?.tick ?? Infinity) <= range.to;
        index++
      ) {
        const { tick, label, shade } = spans[index]!;
        const left = Math.max(0, xOf(strip, tick));
        const right = Math.min(width, xOf(strip, spans[index + 1]?.tick ?? knownTick));
        if (label === '' || right <= paintedTo) continue;
        const length = Math.max(1, right - left - 1);
        paintedTo = left + length;
        canvas.fillStyle = `oklch(${isDark ? '0.46 0.088' : '0.87 0.075'} ${HUES[(shade + place) % HUES.length]})`;
        // A busy lane has hundreds of slivers, whose corners would not show.
        if (length < 4) canvas.fillRect(left, 1, length, 17);
        else {
          canvas.beginPath();
          canvas.roundRect(left, 1, length, 17, 3);
          canvas.fill();
        }
        if (length < 24) continue;
        const text = [label, label.split(' ').at(-1)!, label.split(/[. ]/).at(-1)!].find(
          (choice) => canvas.measureText(choice).width < length - 8,
        );
        canvas.fillStyle = theme('text');
        if (text) canvas.fillText(text, left + 5, 10);
      }
    },
    find(tick) {
      const label = spans[indexAfter(spans, tick) - 1]?.label;
      return label ? { tick, label: `${name}: ${label}` } : undefined;
    },
  };
}

export function markTrack(name: string, marks: readonly Mark[], colour: string): Track {
  return {
    name,
    height: 18,
    paint(strip) {
      const { canvas, range, width, theme } = strip;
      canvas.font = `10.5px ${theme('font')}`;
      let paintedAt = -Infinity;
      for (let index = indexAfter(marks, range.from - 1); (marks[index]?.tick ?? Infinity) <= range.to; index++) {
        const { tick, label } = marks[index]!;
        const x = xOf(strip, tick);
        if (x - paintedAt < 2) continue;
        paintedAt = x;
        canvas.fillStyle = theme(colour);
        canvas.fill(new Path2D(`M${x},5 l4,4 l-4,4 l-4,-4 z`));
        const room = Math.min(width, xOf(strip, marks[index + 1]?.tick ?? Infinity)) - x - 14;
        canvas.fillStyle = theme('muted');
        if (room > 20 && canvas.measureText(label).width < room) canvas.fillText(label, x + 7, 9.5);
      }
    },
    find: (tick, reach) => nearest(marks, tick, reach),
  };
}

/** `sampled` is the range that the row's data covers. Just after a zoom, it differs from the range on screen. */
export function inputTrack({ name, player, isAxis, columns }: InputRow, sampled: TickRange, players: number): Track {
  const height = isAxis ? 16 : 11;
  return {
    name: players > 1 ? `P${player + 1} ${name}` : name,
    height,
    paint(strip) {
      const { canvas, theme } = strip;
      const left = xOf(strip, sampled.from);
      const step = (xOf(strip, sampled.to) - left) / columns.length;
      canvas.fillStyle = theme('accent');
      if (isAxis) {
        for (const [column, level] of columns.entries())
          canvas.fillRect(left + column * step, 1 + (1 - level) * (height - 4), step, 1.5);
      } else {
        canvas.imageSmoothingEnabled = false;
        canvas.drawImage(shadeColumns(columns, theme('accent')), left, 2, step * columns.length, height - 4);
      }
    },
  };
}

/** Draws the row as one image, a pixel for each column. A thousand rectangles for each row would be too slow. */
function shadeColumns(columns: Float32Array, colour: string): OffscreenCanvas {
  const shades = new ImageData(columns.length, 1);
  for (const [column, level] of columns.entries())
    if (level > 0.001) shades.data[column * 4 + 3] = 255 * (0.18 + 0.62 * Math.min(1, level));
  const paper = new OffscreenCanvas(columns.length, 1);
  const canvas = paper.getContext('2d')!;
  canvas.putImageData(shades, 0, 0);
  canvas.globalCompositeOperation = 'source-in';
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, columns.length, 1);
  return paper;
}
