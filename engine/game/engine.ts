import { checkTree } from '../base/check.ts';
import { RetickError } from '../base/errors.ts';
import { ENGINE_VERSION } from '../base/limits.ts';
import { hashIfSound, hashValue } from '../numbers/hash.ts';

/**
 * All that differs between engine versions. A replay's header picks one, and the ticker and the machine
 * runner are handed it. Random numbers and `math` are the same in every version.
 */
export interface Engine {
  readonly version: number;
  /** Throws a `StateFault` unless the value may stand in the state. */
  check(value: unknown, name: string): void;
  hash(value: unknown): number;
  /** `check` and `hash` in one walk. It gives nothing where `check` would throw. */
  hashIfSound(value: unknown): number | undefined;
}

/** For the replays that were recorded with it. Nothing about it may change. */
const ENGINE_1: Engine = { version: 1, check: checkTree, hash: hashValue, hashIfSound };

const ENGINE_2: Engine = { ...ENGINE_1, version: 2 };

/** A script or a new run names no version, and gets the newest. */
export function engineOf(version: number = ENGINE_VERSION): Engine {
  const engine = [ENGINE_1, ENGINE_2][version - 1];
  if (engine) return engine;
  throw new RetickError('too_new', `There is no engine version ${version}; the newest here is ${ENGINE_VERSION}.`);
}
