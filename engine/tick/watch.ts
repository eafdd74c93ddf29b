import { checkTree, isSoundLeaf, MAX_DEPTH } from '../base/check.ts';
import { findHiddenKey, findLockedKey } from '../base/hidden-keys.ts';
import type { Tree } from '../base/json.ts';
import { type Kind, kindOf, type Numbers } from '../base/kinds.ts';
import { hashExactly } from '../numbers/hash.ts';

/** A full check of a world this small takes a few microseconds, so there is nothing to save. */
const MAX_SMALL_VALUES = 100;

/**
 * Notes every value of a world that is edited in place, in the order of a walk. The next walk then tells what
 * has changed, several times faster than a hash or a full check could.
 */
export class Watch {
  // Most numbers change on every tick, so a walk only writes them down. `look` compares them afterwards.
  private numbers = new Float64Array(0);
  private olderNumbers = new Float64Array(0);
  private readonly words: unknown[] = [];
  private readonly objects: object[] = [];
  private numberCount = 0;
  private wordCount = 0;
  private objectCount = 0;
  /** Where in `objects` each one stood when a check last passed it. */
  private readonly vetted = new Map<object, number>();
  /** The places in `objects` that have got another object since the last check. */
  private readonly moved: number[] = [];
  private hasChanged = false;
  private hasFlaw = false;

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

  /**
   * Throws as `checkTree` does. Unless `isFull`, it does not search a known object of a large world
   * again for symbols, getters and keys that are not enumerable.
   */
  check(world: object, isFull: boolean): void {
    this.walkWorld(world);
    const isSmall = this.numberCount + this.wordCount <= MAX_SMALL_VALUES;
    if (isFull || isSmall || this.hasFlaw || !this.areObjectsSound()) {
      checkTree(world, 'world', {});
      this.vetted.clear();
      for (let place = 0; place < this.objectCount; place++) this.vetted.set(this.objects[place]!, place);
    }
    this.hasFlaw = false;
    this.moved.length = 0;
  }

  private areObjectsSound(): boolean {
    const { objects, vetted } = this;
    for (const place of this.moved) {
      const object = objects[place];
      if (!object) continue;
      const lastPlace = vetted.get(object);
      if (lastPlace === undefined ? !isOrdinary(object) : lastPlace !== place && objects[lastPlace] === object)
        return false;
      vetted.set(object, place);
    }
    for (const object of objects) {
      if (!Object.isExtensible(object)) return false;
      if (hasStrayKey(object)) return false;
    }
    return true;
  }

  private walkWorld(world: object): void {
    this.hasChanged = false;
    this.numberCount = this.wordCount = this.objectCount = 0;
    this.walk(world, 0);
    if (this.objects.length > this.objectCount) this.objects.length = this.objectCount;
  }

  private walk(object: object, depth: number): void {
    // This also ends the walk of a cycle.
    if (depth > MAX_DEPTH) checkTree(this.objects[0], 'world', {});
    const place = this.objectCount++;
    if (this.objects[place] !== object) {
      this.objects[place] = object;
      this.noteMove(place);
    }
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
      this.hasFlaw ||= !isSoundLeaf(key);
      this.note(key, depth);
      this.note(child, depth);
    }
  }

  private noteMove(place: number): void {
    this.hasChanged = true;
    // If it only ever looks, the list must not grow without end.
    if (this.moved.length < this.objects.length) this.moved.push(place);
    else this.hasFlaw = true;
  }

  private note(value: unknown, depth: number): void {
    if (typeof value === 'number') this.noteNumber(value);
    else if (typeof value === 'object' && value !== null) this.walk(value, depth + 1);
    else if (this.words[this.wordCount++] !== value || value === undefined) {
      this.words[this.wordCount - 1] = value;
      this.hasChanged = true;
      this.hasFlaw ||= !isSoundLeaf(value);
    }
  }

  private noteNumber(value: number): void {
    if (this.numberCount === this.numbers.length) this.makeRoom(1);
    this.numbers[this.numberCount++] = value;
    if (!Number.isFinite(value)) this.hasFlaw = true;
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

/** As `list[-1] = 0` or `map[id] = 0` adds. */
function hasStrayKey(object: object): boolean {
  if (Array.isArray(object)) return Object.values(object).length !== object.length;
  const kind = kindOf(object);
  return kind !== undefined && findHiddenKey(object, kind) !== undefined;
}

/** A plain object or list with no hidden key, getter or locked field. */
function isOrdinary(object: object): boolean {
  if (Object.getPrototypeOf(object) !== (Array.isArray(object) ? Array : Object).prototype) return false;
  return (findHiddenKey(object, undefined) ?? findLockedKey(object, undefined, false)) === undefined;
}
