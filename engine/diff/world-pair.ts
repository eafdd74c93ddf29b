import { isSoundLeaf, MAX_DEPTH } from '../base/check.ts';
import type { Tree } from '../base/json.ts';
import { entriesOf, isObject, kindOf } from '../base/kinds.ts';
import { Roll } from '../tick/roll.ts';
import { equal } from './equal.ts';
import type { Comparer, Place } from './places.ts';

/** Compares two worlds exactly, tick after tick. The same walk takes the roll of the second, for its state check. */
export class WorldPair implements Comparer {
  readonly roll: Roll = new Roll();
  valueCount = 0;
  private readonly root: Place;
  private depth = 0;

  constructor(root: Place) {
    this.root = root;
  }

  /** Also false if they hold a value that no world may. */
  areSame(a: unknown, b: unknown): boolean {
    this.roll.begin();
    this.valueCount = 0;
    const isSame = this.objects(a, b, this.root);
    this.roll.end();
    return isSame;
  }

  objects(a: unknown, b: unknown, place: Place): boolean {
    if (!isObject(a) || !isObject(b) || this.depth > MAX_DEPTH) return false;
    this.roll.note(b);
    this.valueCount++;
    this.depth++;
    const isSame = place.compare(a, b, this) ?? this.children(a, b, place);
    this.depth--;
    return isSame;
  }

  private children(a: object, b: object, place: Place): boolean {
    if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if (Array.isArray(a)) return this.rows(a, b as unknown[], place);
    const kind = kindOf(a);
    if (kind?.holds === 'numbers') {
      this.valueCount += (a as Uint8Array).length;
      return equal(a, b);
    }
    if (kind) return this.rows([...entriesOf(a)].flat(), [...entriesOf(b)].flat(), place);
    const keys = Object.keys(b);
    let index = 0;
    for (const key in a) if (key !== keys[index++]) return false;
    return index === keys.length && this.rows(Object.values(a as Tree), Object.values(b as Tree), place);
  }

  private rows(a: readonly unknown[], b: readonly unknown[], place: Place): boolean {
    if (a.length !== b.length) return false;
    this.valueCount += a.length;
    for (let index = 0; index < a.length; index++) {
      const [one, other] = [a[index], b[index]];
      if (isObject(one) ? !this.objects(one, other, place.inside()) : !(Object.is(one, other) && isSoundLeaf(one)))
        return false;
    }
    return true;
  }
}
