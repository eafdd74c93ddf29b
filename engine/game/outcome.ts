import { checkTree, STORED } from '../base/check.ts';
import { quote } from '../base/errors.ts';
import { isPlain } from '../base/json.ts';
import type { Outcome } from './state.ts';

/** Refuses what JSON would alter. A game that gives no score scores 0, and `over` may be any truthy value. */
export function checkOutcome(answer: Outcome): Outcome {
  const outcome = { ...answer, over: Boolean(answer.over) };
  const { score } = outcome;
  if (!Number.isFinite(score) && ('score' in answer || !isPlain(answer))) {
    const found =
      typeof score === 'string'
        ? `the text ${quote(score)}`
        : `${typeof score === 'bigint' ? 'the BigInt ' : ''}${String(score)}`;
    throw new Error(`outcome.score must be a finite number; got ${found}.`);
  }
  checkTree(outcome, 'outcome', STORED);
  return mendOutcome(outcome);
}

/** Engine 1 makes a bad score 0, and leaves the details to JSON. */
export function mendOutcome(answer: Outcome): Outcome {
  const score = Number.isFinite(answer.score) ? answer.score : 0;
  return JSON.parse(JSON.stringify({ ...answer, score, over: Boolean(answer.over) }));
}
