import { type Bodies, cellAt, LARGE, MASK, NONE, SIDE_BITS } from './bodies.ts';

/** Works out the pushes of the first `count` bodies, which must be in their cells. */
export type Parting = (count: number, strength: number) => void;

/** This is a closure for speed: when the JIT sees the arrays as constants, it drops most of its checks on them. */
export function createParting({ x, y, radius, pushX, pushY, cells, next, heads }: Bodies): Parting {
  const partFromList = (index: number, head: number, strength: number): void => {
    const ownX = x[index]!;
    const ownY = y[index]!;
    const ownRadius = radius[index]!;
    for (let other = head; other !== NONE; other = next[other]!) {
      let dx = x[other]! - ownX;
      const dy = y[other]! - ownY;
      const reach = ownRadius + radius[other]!;
      const squared = dx * dx + dy * dy;
      if (squared >= reach * reach) continue;
      // Two bodies at the same point have no direction between them, so push them apart horizontally.
      if (squared === 0) dx = reach / 100;
      const apart = squared === 0 ? dx : Math.sqrt(squared);
      const share = (strength * (reach - apart)) / (apart * reach);
      const own = share * radius[other]!;
      const others = share * ownRadius;
      pushX[index]! -= dx * own;
      pushY[index]! -= dy * own;
      pushX[other]! += dx * others;
      pushY[other]! += dy * others;
    }
  };

  return (count, strength) => {
    pushX.fill(0, 0, count);
    pushY.fill(0, 0, count);
    for (let index = 0; index < count; index++) {
      // To visit each pair once, check the rest of this cell and only half of the neighbouring cells.
      partFromList(index, next[index]!, strength);
      const cell = cells[index]!;
      if (cell === LARGE) continue;
      const column = cell & MASK;
      const row = cell >> SIDE_BITS;
      partFromList(index, heads[cellAt(column + 1, row)]!, strength);
      for (let side = -1; side <= 1; side++) partFromList(index, heads[cellAt(column + side, row + 1)]!, strength);
      partFromList(index, heads[LARGE]!, strength);
    }
  };
}
