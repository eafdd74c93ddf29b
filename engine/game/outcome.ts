import { checkTree, isSoundLeaf, STORED } from '../base/check.ts';
import { quote } from '../base/errors.ts';
import { isPlain, toJson } from '../base/json.ts';
import type { Outcome } from './state.ts';

/** A detail such as hits / shots is NaN until the first shot, which is no reason to end a run. */
const DETAIL = { ...STORED, allowsAnyNumber: true };

/** A game that keeps no score may leave it out. */
export function checkScore(answer: Outcome): Outcome {
  const score: unknown = answer.score;
  if (Number.isFinite(score) || (isPlain(answer) && !Object.hasOwn(answer, 'score'))) return answer;
  const found = typeof score === 'string' ? `the text ${quote(score)}` : String(score);
  throw new Error(
    `outcome.score must be a finite number; got ${typeof score === 'bigint' ? 'the BigInt ' : ''}${found}.`,
  );
}

/** Refuses what JSON would alter. `over` may be any truthy value. */
export function checkOutcome(answer: Outcome): Outcome {
  for (const key in checkScore(answer)) {
    const detail = answer[key];
    if (key !== 'over' && detail !== undefined && !isSoundLeaf(detail)) checkTree(detail, `outcome.${key}`, DETAIL);
  }
  return answer;
}

/** A checked copy, in which a detail that is NaN or infinite becomes that word. JSON would make it null. */
export function exactOutcome(answer: Outcome): Outcome {
  return toJson({ ...checkOutcome(answer), over: Boolean(answer.over) }) as Outcome;
}

/** A copy as JSON holds it. Engine 1 does not check first, so there a bad score becomes 0. */
export function storedOutcome(answer: Outcome): Outcome {
  const score = Number.isFinite(answer.score) ? answer.score : 0;
  return JSON.parse(JSON.stringify({ ...answer, score, over: Boolean(answer.over) }));
}
