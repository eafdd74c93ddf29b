// Hashing a world and checking it in one walk, which keeps the checkpoints of a replay cheap.
import { isSoundLeaf } from '../base/check.ts';
import { isPlain } from '../base/json.ts';
import { isObject, kindOf } from '../base/kinds.ts';
import { type Check, hashAt, hashExactlyAt } from './hash.ts';

/** `hashExactly`, but nothing for a world that fails the state check in a way that shows without a search for hidden keys. */
export function hashExactlyIfSound(value: unknown): number | undefined {
  return new Soundness(true).hash(hashExactlyAt, value);
}

/** `hashValue` and engine 1's check in one walk. It gives nothing where that check would throw. */
export function hashIfSound(value: unknown): number | undefined {
  return new Soundness(false).hash(hashAt, value);
}

class Soundness implements Check {
  private readonly objects = new Set<object>();
  private readonly allowsKinds: boolean;
  private isSound = true;

  constructor(allowsKinds: boolean) {
    this.allowsKinds = allowsKinds;
  }

  hash(walk: typeof hashAt, value: unknown): number | undefined {
    const hash = walk(value, 0, this);
    return this.isSound ? hash : undefined;
  }

  passes(value: unknown): boolean {
    const { objects } = this;
    const known = objects.size;
    const isSound = isObject(value)
      ? objects.add(value).size > known &&
        Object.isExtensible(value) &&
        (Array.isArray(value) || isPlain(value) || (this.allowsKinds && kindOf(value) !== undefined))
      : isSoundLeaf(value);
    if (!isSound) this.isSound = false;
    return isSound;
  }
}
