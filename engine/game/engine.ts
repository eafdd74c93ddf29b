import { type CheckRules, checkTree } from '../base/check.ts';
import { RetickError } from '../base/errors.ts';
import { duplicate, type Tree } from '../base/json.ts';
import { ENGINE_VERSION } from '../base/limits.ts';
import { hashExactly } from '../numbers/hash.ts';
import { hashExactlyIfSound } from '../numbers/sound-hash.ts';
import { ENGINE_1 } from './engine-1.ts';
import { exactOutcome } from './outcome.ts';
import type { Outcome } from './state.ts';
import type { Statecharts } from './statechart/instance.ts';
import { STATECHARTS_2 } from './statechart/transition.ts';

/**
 * All that differs between engine versions. A replay's header picks one, and the ticker and the machine
 * runner are handed it. Random numbers and `math` are the same in every version.
 */
export interface Engine {
  readonly version: number;
  /**
   * True from version 2 on. The rules only ever see plain objects, every tick is checked when it is first
   * played, a setup gets its defaults, and checkpoints cover more than the world.
   */
  readonly isExact: boolean;
  readonly worldRules: CheckRules;
  readonly statecharts: Statecharts;
  /** Copies what `init` returned. */
  copyWorld(world: object): unknown;
  /** A checked copy of an event's field. */
  copyMessage<Value>(value: Value, name: string): Value;
  /** Throws if the event would lose one of these fields. */
  checkEvent(payload: Tree, tick: number): void;
  /** Gives the outcome to store, or throws if that would lose a part of it. */
  checkOutcome(answer: Outcome): Outcome;
  /** What the rules get for one tick. Nothing that they write to it may reach the next, since no keyframe holds it. */
  lend<Context extends object>(context: Context): Context;
  /** Does the same for a part of it that is kept from tick to tick. */
  guard(part: object): void;
  hash(value: unknown): number;
  /** Hashes a world, but gives nothing if it meets a flaw on the way. */
  hashIfSound(world: unknown): number | undefined;
}

const ENGINE_2: Engine = {
  version: 2,
  isExact: true,
  worldRules: {},
  statecharts: STATECHARTS_2,
  copyWorld: duplicate,
  copyMessage(value, name) {
    checkTree(value, name, { isJson: true, isMessage: true });
    return duplicate(value);
  },
  checkEvent(payload, tick) {
    const { type } = payload;
    if ((payload.tick ?? tick) !== tick)
      throw new Error(
        `the event ${type}.tick would be replaced by the tick that emits it. Give the field another name.`,
      );
    if (Object.hasOwn(payload, '__proto__')) throw new Error(`the event ${type} cannot have a field named __proto__.`);
  },
  checkOutcome: exactOutcome,
  lend: (context) => ({ ...context }),
  guard: Object.freeze,
  hash: hashExactly,
  hashIfSound: hashExactlyIfSound,
};

/** A script or a new run names no version, and gets the newest. */
export function engineOf(version: number = ENGINE_VERSION): Engine {
  const engine = [ENGINE_1, ENGINE_2][version - 1];
  if (engine) return engine;
  throw new RetickError('too_new', `There is no engine version ${version}; the newest here is ${ENGINE_VERSION}.`);
}
