import { checkTree, isSoundLeaf, MAX_DEPTH } from '../base/check.ts';
import { findHiddenKey, findLockedKey } from '../base/hidden-keys.ts';
import type { Tree } from '../base/json.ts';
import { type Kind, kindOf } from '../base/kinds.ts';
import { hashExactly } from '../numbers/hash.ts';

/** A full check of a world this small takes a few microseconds, so there is nothing to save. */
const MAX_SMALL_VALUES = 100;

/**
 * Notes every value of a world that is edited in place, in the order of a walk. The next walk then tells what
 * has changed, several times faster than a hash or a full check could.
 */
export class Watch {
  // Numbers are kept apart, since a list of nothing else is much faster to compare with.
  private readonly numbers: number[] = [];
  private readonly words: unknown[] = [];
  private readonly objects: object[] = [];
  private numberCount = 0;
  private wordCount = 0;
  private objectCount = 0;
  /** The objects that have passed a full check. */
  private vetted = new Set<object>();
  private hasChanged = false;
  private hasNewObject = false;
  private hasFlaw = false;

  /** Whether the world differs from the last one that it saw. */
  look(world: object): boolean {
    const sizeBefore = this.size;
    this.hasChanged = false;
    this.numberCount = this.wordCount = this.objectCount = 0;
    this.walk(world, 0);
    if (this.objects.length > this.objectCount) this.objects.length = this.objectCount;
    return this.hasChanged || this.size !== sizeBefore;
  }

  /**
   * Throws as `checkTree` does. Unless `isFull`, it does not search a known object of a large world
   * again for symbols, getters and keys that are not enumerable.
   */
  check(world: object, isFull: boolean): void {
    this.look(world);
    if (isFull || this.size <= MAX_SMALL_VALUES || this.hasFlaw || !this.areObjectsSound()) {
      this.vetted = checkTree(world, 'world', {});
    }
    this.hasFlaw = this.hasNewObject = false;
  }

  private get size(): number {
    return this.numberCount + this.wordCount;
  }

  private areObjectsSound(): boolean {
    const { objects, vetted, hasNewObject } = this;
    if (hasNewObject && new Set(objects).size < objects.length) return false;
    for (const object of objects) {
      if (!Object.isExtensible(object)) return false;
      if (Array.isArray(object) && Object.values(object).length !== object.length) return false;
      if (!hasNewObject || vetted.has(object)) continue;
      const isOrdinary = Object.getPrototypeOf(object) === (Array.isArray(object) ? Array : Object).prototype;
      if (!isOrdinary || (findHiddenKey(object, undefined) ?? findLockedKey(object, undefined, false)) !== undefined)
        return false;
      vetted.add(object);
    }
    return true;
  }

  private walk(object: object, depth: number): void {
    // This also ends the walk of a cycle.
    if (depth > MAX_DEPTH) checkTree(this.objects[0], 'world', {});
    if (this.objects[this.objectCount] !== object) {
      this.objects[this.objectCount] = object;
      this.hasNewObject = this.hasChanged = true;
    }
    this.objectCount++;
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
      this.noteNumber(hashExactly(object));
      return;
    }
    for (const [key, child] of kind.entries(object)) {
      this.hasFlaw ||= !isSoundLeaf(key);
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
      this.hasFlaw ||= !isSoundLeaf(value);
    }
  }

  private noteNumber(value: number): void {
    const place = this.numberCount++;
    if (place === this.numbers.length) this.numbers.push(0.5);
    const old = this.numbers[place]!;
    if (old === value && (value !== 0 || 1 / old === 1 / value)) return;
    this.numbers[place] = value;
    this.hasChanged = true;
    if (!Number.isFinite(value)) this.hasFlaw = true;
  }
}
