import { BLIND_JSON, checkTree } from '../base/check.ts';
import { copy } from '../base/json.ts';
import { hashValue } from '../numbers/hash.ts';
import { hashIfSound } from '../numbers/sound-hash.ts';
import type { Engine } from './engine.ts';
import { STATECHARTS_1 } from './statechart/engine-1.ts';

/** For the replays that were recorded with it. Nothing about it may change. */
export const ENGINE_1: Engine = {
  version: 1,
  isExact: false,
  worldRules: BLIND_JSON,
  statecharts: STATECHARTS_1,
  copyWorld: copy,
  copyMessage(value, name) {
    const copied = copy(value) as typeof value;
    checkTree(copied, name, BLIND_JSON);
    return copied;
  },
  checkEvent() {},
  checkOutcome: (answer) => answer,
  lend: (context) => context,
  guard() {},
  hash: hashValue,
  hashIfSound,
};
