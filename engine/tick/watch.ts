import { checkTree, isSoundLeaf, MAX_DEPTH } from '../base/check.ts';
import type { Tree } from '../base/json.ts';
import { type Kind, kindOf, type Numbers } from '../base/kinds.ts';
import { hashExactly } from '../numbers/hash.ts';
import { Roll } from './roll.ts';

/**
 * Notes every value of a world that is edited in place, in the order of a walk. The next walk then tells what
 * has changed, several times faster than a hash or a full check could.
 */
export class Watch {
  // Most numbers change on every tick, so a walk only writes them down. `look` compares them afterwards.
  private numbers = new Float64Array(0);
  private olderNumbers = new Float64Array(0);
  private readonly words: unknown[] = [];
  private readonly roll = new Roll();
  private world: object | undefined;
  private numberCount = 0;
  private wordCount = 0;
  private hasChanged = false;

  /** Whether the world differs from the last one that it saw. */
  look(world: object): boolean {
    const { numbers, numberCount, wordCount } = this;
    this.numbers = this.olderNumbers;
    this.olderNumbers = numbers;
    this.walkWorld(world);
    if (this.hasChanged || this.numberCount !== numberCount || this.wordCount !== wordCount) return true;
    for (let index = 0; index < numberCount; index++) if (!Object.is(numbers[index], this.numbers[index])) return true;
    return false;
  }

  /** Throws as `Roll.check` does. */
  check(world: object, isFull: boolean): void {
    this.walkWorld(world);
    this.roll.check(this.numberCount + this.wordCount, isFull);
  }

  private walkWorld(world: object): void {
    this.world = world;
    this.hasChanged = false;
    this.numberCount = this.wordCount = 0;
    this.roll.begin();
    this.walk(world, 0);
    this.roll.end();
  }

  private walk(object: object, depth: number): void {
    // This also ends the walk of a cycle.
    if (depth > MAX_DEPTH) checkTree(this.world, 'world', {});
    if (this.roll.note(object)) this.hasChanged = true;
    const kind = kindOf(object);
    if (kind) this.walkOther(object, kind, depth);
    else if (Array.isArray(object)) {
      for (let index = 0; index < object.length; index++) this.note(object[index], depth);
    } else {
      for (const key in object) {
        const field = (object as Tree)[key];
        if (typeof field === 'number') this.noteNumber(field);
        else this.note(field, depth);
      }
    }
    // Marks the end, so that an item that moves to the next list is a change.
    this.noteNumber(this.wordCount);
  }

  private walkOther(object: object, kind: Kind, depth: number): void {
    if (kind.holds === 'numbers') {
      this.noteNumbers(object as Numbers);
      return;
    }
    for (const [key, child] of kind.entries(object)) {
      this.roll.hasFlaw ||= !isSoundLeaf(key);
      this.note(key, depth);
      this.note(child, depth);
    }
  }

  private note(value: unknown, depth: number): void {
    if (typeof value === 'number') this.noteNumber(value);
    else if (typeof value === 'object' && value !== null) this.walk(value, depth + 1);
    else if (this.words[this.wordCount++] !== value || value === undefined) {
      this.words[this.wordCount - 1] = value;
      this.hasChanged = true;
      this.roll.hasFlaw ||= !isSoundLeaf(value);
    }
  }

  private noteNumber(value: number): void {
    if (this.numberCount === this.numbers.length) this.makeRoom(1);
    this.numbers[this.numberCount++] = value;
    if (!Number.isFinite(value)) this.roll.hasFlaw = true;
  }

  private noteNumbers(numbers: Numbers): void {
    if (typeof numbers[0] !== 'number') this.noteNumber(hashExactly(numbers));
    else {
      this.makeRoom(numbers.length);
      this.numbers.set(numbers as ArrayLike<number>, this.numberCount);
      this.numberCount += numbers.length;
    }
  }

  private makeRoom(count: number): void {
    const { numbers, numberCount } = this;
    if (numberCount + count <= numbers.length) return;
    this.numbers = new Float64Array(2 * (numberCount + count));
    this.numbers.set(numbers);
  }
}
