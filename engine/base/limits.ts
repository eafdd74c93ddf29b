/** The newest layout of `.retick` files and of the JSON form. Version 2 adds moves. */
export const FORMAT_VERSION = 2;

/** The engine version of new runs. `engine/game/engine.ts` holds what each version fixes. */
export const ENGINE_VERSION = 2;

/** What one replay may hold. Readers check these before they do the work. */
export const LIMITS = {
  /** 24 hours at 60 ticks a second. */
  ticks: 5_184_000,
  /** Enough for a pointer that moves on every tick of a ten-hour run. */
  inputs: 2_500_000,
  /** Commands and moves together: more than one a second for 24 hours. */
  commands: 100_000,
  chunks: 400_000,
  fileBytes: 32 * 1024 * 1024,
  /** The header or the ending, as JSON. */
  sectionBytes: 64 * 1024,
  /** All commands and moves together, as JSON. */
  commandBytes: 8 * 1024 * 1024,
  /** The moves of one tick, as JSON. A fault's ending must have room for them. */
  tickMoveBytes: 16 * 1024,
  nesting: 32,
  players: 16,
  buttons: 30,
  axes: 16,
  axisMagnitude: 1_000_000,
  tickRate: 240,
} as const;
