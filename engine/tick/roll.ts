import { checkTree } from '../base/check.ts';
import { findHiddenKey, findLockedKey } from '../base/hidden-keys.ts';
import { kindOf } from '../base/kinds.ts';

/** A full check of a world this small takes a few microseconds, so there is nothing to save. */
const MAX_SMALL_VALUES = 100;

/** The objects of a world, in the order of a walk. One that stands where it stood at the last check needs no close look. */
export class Roll {
  /** Set it to have the next check made in full. */
  hasFlaw = false;
  private readonly objects: object[] = [];
  private count = 0;
  /** Where in `objects` each one stood when a check last passed it. */
  private readonly vetted = new Map<object, number>();
  /** The places in `objects` that have got another object since the last check. */
  private readonly moved: number[] = [];

  begin(): void {
    this.count = 0;
  }

  /** Says whether another object stood in its place on the last walk. */
  note(object: object): boolean {
    const place = this.count++;
    if (this.objects[place] === object) return false;
    this.objects[place] = object;
    // If nobody ever checks, the list must not grow without end.
    if (this.moved.length < this.objects.length) this.moved.push(place);
    else this.hasFlaw = true;
    return true;
  }

  end(): void {
    if (this.objects.length > this.count) this.objects.length = this.count;
  }

  /**
   * Throws as `checkTree` does, for the world that was just walked. Unless `isFull`, it does not search a known object
   * of a large world again for symbols, getters and keys that are not enumerable.
   */
  check(valueCount: number, isFull: boolean): void {
    if (isFull || valueCount <= MAX_SMALL_VALUES || this.hasFlaw || !this.areObjectsSound()) {
      checkTree(this.objects[0], 'world', {});
      this.vetted.clear();
      for (let place = 0; place < this.count; place++) this.vetted.set(this.objects[place]!, place);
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
