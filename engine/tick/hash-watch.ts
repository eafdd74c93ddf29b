import { checkTree } from '../base/check.ts';
import { hashExactly } from '../numbers/hash.ts';
import type { Watch } from './watch.ts';

/**
 * Takes the place of `Watch` in a page that only records. Such a page checks every tick in full, which costs far
 * more than a hash, so the quick walk would save it little.
 */
export class HashWatch implements Pick<Watch, 'look' | 'check'> {
  private seen: number | undefined;

  look(world: object): boolean {
    const before = this.seen;
    this.seen = hashExactly(world);
    return this.seen !== before;
  }

  check(world: object): void {
    checkTree(world, 'world', {});
    this.look(world);
  }
}
