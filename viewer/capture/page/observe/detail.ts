// One frame in full, as text that a person can read and that is equal wherever the fingerprint is.

import type { FrameDetail } from '../../contract.ts';
import type { Door } from '../door.ts';
import type { Author } from './author.ts';
import { looksOf } from './dom.ts';
import { drawingTap, matrixOf, objectNumbers, uniformNames } from './drawing.ts';
import { mixBytes, mixText } from './mix.ts';
import { isGames } from './ownership.ts';
import { bestPlace, gameFrames, stackOfCaller, withinGame, withoutHost } from './places.ts';

const MAX_CALLS = 20_000;
/** Every load pays for these. */
const MAX_LOADING_CALLS = 1000;
const MAX_SHOWN_NUMBERS = 16;
const MAX_SHOWN_LENGTH = 200;
const MAX_TEXT_LINES = 5000;
const MAX_LOOKS = 20_000;

function describe(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(8)));
  if (typeof value === 'string') {
    const rest = value.length > MAX_SHOWN_LENGTH ? `… ${hashText(mixText(0, value))}` : '';
    return JSON.stringify(value.slice(0, MAX_SHOWN_LENGTH)) + rest;
  }
  if (typeof value !== 'object' || value === null) return String(value);
  const address = value instanceof HTMLImageElement && withinGame(value.getAttribute('src') ?? '');
  if (address) return `image ${describe(address)}`;
  if (value instanceof ImageData) return `pixels ${value.width}×${value.height} ${hashText(mixBytes(0, value.data))}`;
  if (value instanceof ArrayBuffer) return describe(new Uint8Array(value));
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return describeNumbers(value as number[]);
  if ('a' in value && 'f' in value) return describe(matrixOf(value));
  return (
    uniformNames.get(value) ??
    `${value.constructor?.name.replace(/^HTML|Element$/g, '')} ${objectNumbers.get(value) ?? ''}`
  );
}

function describeNumbers(numbers: number[]): string {
  const shown = Array.prototype.slice.call(numbers, 0, MAX_SHOWN_NUMBERS).map(describe).join(', ');
  if (numbers.length <= MAX_SHOWN_NUMBERS) return `[${shown}]`;
  const hash = mixBytes(0, ArrayBuffer.isView(numbers) ? numbers : Float32Array.from(numbers, Number));
  return `[${shown}, … ${numbers.length} in all, ${hashText(hash)}]`;
}

function hashText(hash: number): string {
  return `#${(hash >>> 0).toString(16)}`;
}

function describeCall(name: string, args: readonly unknown[]): string {
  const listed = args.map(describe).join(', ');
  return name.endsWith('=') ? `${name.slice(0, -1)} = ${listed}` : `${name}(${listed})`;
}

function describeDom(): Pick<FrameDetail, 'text' | 'looks'> {
  const lines: string[] = [];
  const looks: [string, string][] = [];

  function visit(element: Element, path: string): void {
    for (const [name, value] of looksOf(element)) looks.push([`${path}.${name}`, value.slice(0, MAX_SHOWN_LENGTH)]);
    const counts = new Map<string, number>();
    for (const child of [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes]) {
      if (child instanceof Text && child.data.trim()) lines.push(withoutHost(child.data.trim()));
      if (!(child instanceof Element && isGames(child))) continue;
      const index = counts.get(child.localName) ?? 0;
      counts.set(child.localName, index + 1);
      const isNamed = child.id && document.getElementById(child.id) === child;
      visit(child, isNamed ? `#${child.id}` : `${path}>${child.localName}[${index}]`);
    }
  }

  if (document.body) visit(document.body, 'body');
  return { text: lines.slice(0, MAX_TEXT_LINES).join('\n'), looks: Object.fromEntries(looks.slice(0, MAX_LOOKS)) };
}

/** Gives the inspector's `startDetail`. What the page drew as it loaded counts as part of its first frame. */
export function collectDetail(door: Door, author: Author, randomCount: () => number): () => () => FrameDetail {
  let calls: { call: string; stack: string }[] = [];
  let isWanted = false;
  const listener = (name: string, args: readonly unknown[]) => {
    if (calls.length >= (isWanted ? MAX_CALLS : MAX_LOADING_CALLS)) return;
    calls.push({ call: describeCall(name, args), stack: stackOfCaller() });
  };
  const stop = () => {
    isWanted = false;
    drawingTap.listener = undefined;
    calls = [];
  };
  drawingTap.listener = listener;
  door.onFrame('start', () => {
    if (!isWanted && drawingTap.listener) stop();
  });

  return () => {
    isWanted = true;
    drawingTap.listener = listener;
    return () => {
      const drawing = calls.map(({ call, stack }) => ({ call, place: bestPlace(gameFrames(stack)) }));
      stop();
      return {
        drawing,
        ...describeDom(),
        random: randomCount(),
        state: author.state(),
      };
    };
  };
}
