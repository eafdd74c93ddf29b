import { duplicate, type Tree } from './json.ts';
import { KINDS, kindOf, type Numbers } from './kinds.ts';

/**
 * An exact record of anything that the state check accepts, to keep in memory or to send to another thread.
 * It is made several times faster than JSON, which spends its time printing fractions, and is half the size.
 */
export interface Packed {
  /** One for each value, parents first: its kind in the low bits, and above them a number, a length or an index. */
  readonly codes: Int32Array;
  readonly fractions: Float64Array;
  /** Strings, booleans, null and typed arrays. */
  readonly words: readonly unknown[];
  /** For each set of keys, a blank one as JSON. */
  readonly shapes: readonly string[];
}

interface Shape {
  readonly index: number;
  readonly keys: readonly string[];
}

const WHOLE = 0;
const FRACTION = 1;
const WORD = 2;
const ARRAY = 3;
const OBJECT = 4;
/** Its number is a place in `KINDS`, and its flat form follows. */
const OTHER = 5;
const KIND_BITS = 3;
const KIND_MASK = (1 << KIND_BITS) - 1;
const NO_SHAPE: Shape = { index: -1, keys: [] };
/** What the arrays and objects of a `Packed`, and each entry of its lists, take beside their contents. */
const OVERHEAD_BYTES = { whole: 600, entry: 24, typedArray: 200 };

// Scratch, which keeps the length of the largest tree so far.
const codes: number[] = [];
const fractions: number[] = [];

export function pack(root: unknown): Packed {
  const packer = new Packer();
  packer.add(root, NO_SHAPE);
  return {
    codes: new Int32Array(codes.slice(0, packer.codeCount)),
    fractions: new Float64Array(fractions.slice(0, packer.fractionCount)),
    words: [...packer.words.keys()],
    shapes: [...packer.shapes.keys()],
  };
}

/** A fresh copy of what was packed. */
export function unpack({ codes, fractions, words, shapes }: Packed): unknown {
  // Copies of parsed blanks are laid out like the game's own literals. Objects built key by key would slow its rules.
  const blanks: Tree[] = shapes.map((shape) => JSON.parse(shape));
  let nextCode = 0;
  let nextFraction = 0;
  const take = (): unknown => {
    const kind = codes[nextCode]! & KIND_MASK;
    const number = codes[nextCode++]! >> KIND_BITS;
    if (kind === WHOLE) return number;
    if (kind === FRACTION) return fractions[nextFraction++];
    if (kind === WORD) return duplicate(words[number]);
    if (kind === OTHER) return KINDS[number]!.rebuild(take() as never);
    if (kind === ARRAY) {
      const items: unknown[] = [];
      while (items.length < number) items.push(take());
      return items;
    }
    const object = { ...blanks[number] };
    for (const key in object) object[key] = take();
    return object;
  };
  return take();
}

/** No less than the memory that it holds: each string counts as its own, at two bytes a character. */
export function sizeOfPacked({ codes, fractions, words, shapes }: Packed): number {
  let bytes = OVERHEAD_BYTES.whole + codes.byteLength + fractions.byteLength;
  for (const entry of [...words, ...shapes]) {
    bytes += kindOf(entry)
      ? OVERHEAD_BYTES.typedArray + (entry as Numbers).byteLength
      : OVERHEAD_BYTES.entry + 2 * String(entry).length;
  }
  return bytes;
}

class Packer {
  codeCount = 0;
  fractionCount = 0;
  readonly words = new Map<unknown, number>();
  readonly shapes = new Map<string, Shape>();

  /** `likely` is the shape of the item before in a list, which is nearly always right. Returns that for the next. */
  add(value: unknown, likely: Shape): Shape {
    if (typeof value === 'number') this.addNumber(value);
    else if (typeof value !== 'object' || value === null) this.addWord(value);
    else if (Array.isArray(value)) {
      this.addCode(ARRAY, value.length);
      for (let index = 0, shape = NO_SHAPE; index < value.length; index++) shape = this.add(value[index], shape);
    } else {
      const kind = kindOf(value);
      if (!kind) return this.addObject(value as Tree, likely);
      if (kind.holds === 'numbers') this.addWord(duplicate(value));
      else {
        this.addCode(OTHER, KINDS.indexOf(kind));
        this.add(kind.flatten(value), NO_SHAPE);
      }
    }
    return likely;
  }

  private addCode(kind: number, number: number): void {
    codes[this.codeCount++] = (number << KIND_BITS) | kind;
  }

  private addNumber(value: number): void {
    const isWhole = Object.is((value << KIND_BITS) >> KIND_BITS, value);
    this.addCode(isWhole ? WHOLE : FRACTION, value);
    if (!isWhole) fractions[this.fractionCount++] = value;
  }

  private addWord(word: unknown): void {
    this.addCode(WORD, this.words.get(word) ?? this.words.set(word, this.words.size).size - 1);
  }

  private addObject(object: Tree, likely: Shape): Shape {
    const place = this.codeCount;
    this.addCode(OBJECT, likely.index);
    const { keys } = likely;
    let count = 0;
    let fits = likely !== NO_SHAPE;
    for (const key in object) {
      fits &&= count < keys.length && keys[count++] === key;
      const field = object[key];
      if (typeof field === 'number') this.addNumber(field);
      else this.add(field, NO_SHAPE);
    }
    if (fits && count === keys.length) return likely;
    const shape = this.shapeOf(object);
    codes[place] = (shape.index << KIND_BITS) | OBJECT;
    return shape;
  }

  private shapeOf(object: Tree): Shape {
    const keys = Object.keys(object);
    const blank = `{${keys.map((key) => `${JSON.stringify(key)}:${typeof object[key] === 'number' ? 0 : null}`)}}`;
    if (!this.shapes.has(blank)) this.shapes.set(blank, { index: this.shapes.size, keys });
    return this.shapes.get(blank)!;
  }
}
