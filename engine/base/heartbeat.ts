/** Slot 0 holds the tick being run, and slot 1 counts every tick begun. */
let heartbeat: Int32Array | undefined;

/** Given shared memory, this lets another thread notice a rule that never returns, and name its tick. */
export function reportTicksTo(target: Int32Array | undefined): void {
  heartbeat = target;
}

export function beat(tick: number): void {
  if (heartbeat === undefined) return;
  heartbeat[0] = tick;
  heartbeat[1]! += 1;
}

/** Stands for the tick until a game has started, as while its modules load. */
export const NO_TICK = -1;
