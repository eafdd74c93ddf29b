import { checkTree, isSoundLeaf, MAX_DEPTH } from './check.ts';
import { findHiddenKey, findLockedKey } from './hidden-keys.ts';
import type { Tree } from './json.ts';
import { kindOf, type Numbers } from './kinds.ts';

/** A full check of a world this small takes a few microseconds, so there is nothing to save. */
const MAX_SMALL_VALUES = 100;

/**
 * Notes every value of a world that is edited in place, in the order of a walk. The next walk then tells what
 * has changed, several times faster than a hash or a full check could.
 */
export class Watch {
  private readonly values: unknown[] = [];
  private readonly objects: object[] = [];
  private valueCount = 0;
  private objectCount = 0;
  /** The objects that have passed a full check. */
  private vetted = new Set<object>();
  private hasChanged = false;
  private hasNewObject = false;
  private hasFlaw = false;

  /** Whether the world differs from the last one that it saw. */
  look(world: object): boolean {
    this.hasChanged = false;
    this.valueCount = this.objectCount = 0;
    this.walk(world, 0);
    this.hasChanged ||= this.values.length > this.valueCount;
    this.values.length = this.valueCount;
    this.objects.length = this.objectCount;
    return this.hasChanged;
  }

  /**
   * Throws as `checkTree` does. Unless `isFull`, it does not search a known object of a large world
   * again for symbols, getters and keys that are not enumerable.
   */
  check(world: object, isFull: boolean): void {
    this.look(world);
    if (isFull || this.valueCount <= MAX_SMALL_VALUES || this.hasFlaw || !this.areObjectsSound()) {
      this.vetted = checkTree(world, 'world', {});
    }
    this.hasFlaw = this.hasNewObject = false;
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
    if (this.objects[this.objectCount] !== object) {
      this.objects[this.objectCount] = object;
      this.hasNewObject = this.hasChanged = true;
    }
    this.objectCount++;
    if (Array.isArray(object)) {
      for (let index = 0; index < object.length; index++) this.note(object[index], depth);
    } else {
      const kind = kindOf(object);
      if (!kind) for (const key in object) this.note((object as Tree)[key], depth);
      else if (kind.holds === 'numbers') this.noteNumbers(object as Numbers);
      else {
        for (const [key, child] of kind.entries(object)) {
          this.hasFlaw ||= !isSoundLeaf(key);
          this.note(key, depth);
          this.note(child, depth);
        }
      }
    }
    // Marks the end, so that a last item that goes, or moves to the next list, is a change.
    this.note(null, depth);
  }

  private note(value: unknown, depth: number): void {
    if (typeof value === 'object' && value !== null) {
      // This also ends the walk of a cycle.
      if (depth >= MAX_DEPTH) checkTree(this.objects[0], 'world', {});
      this.walk(value, depth + 1);
      return;
    }
    const place = this.valueCount++;
    const old = this.values[place];
    if (old === value && value !== undefined && (value !== 0 || Object.is(old, value))) return;
    this.values[place] = value;
    this.hasChanged = true;
    this.hasFlaw ||= !isSoundLeaf(value);
  }

  private noteNumbers(numbers: Numbers): void {
    const place = this.valueCount++;
    const old = this.values[place] as Numbers | undefined;
    let isSame = kindOf(old) === kindOf(numbers) && old!.length === numbers.length;
    for (let index = 0; isSame && index < numbers.length; index++) isSame = Object.is(old![index], numbers[index]);
    if (isSame) return;
    this.values[place] = numbers.slice();
    this.hasChanged = true;
  }
}
