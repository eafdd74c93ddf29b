import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Logger } from '../jobs/job.ts';
import type { Questions } from '../queries/questions.ts';
import type { Question } from '../queries/snapshot.ts';

interface Fill {
  /** The visitor that it is for. Undefined for the operator. */
  readonly visitor: string | undefined;
  readonly isSampling: boolean;
  readonly ended: Promise<unknown>;
}

/** Long enough for a few new runs, so that most answers are whole at once. */
const PATIENCE_MILLISECONDS = 700;
const MAX_FILLS_OF_A_VISITOR = 4;
const MAX_FILLS_OF_VISITORS = 16;
const MAX_FAILURES_KEPT = 100;
const FAILURE_KEPT_MILLISECONDS = 10_000;

/** Plays runs in the background for pages that come back to ask. A visitor who finds no room gets it at a later asking. */
export class Fills {
  private readonly questions: Questions;
  private readonly log: Logger;
  private readonly running = new Map<string, Fill>();
  private readonly failures = new LRUCache<string, Error>({ max: MAX_FAILURES_KEPT, ttl: FAILURE_KEPT_MILLISECONDS });

  constructor(questions: Questions, log: Logger) {
    this.questions = questions;
    this.log = log;
  }

  begin(question: Question, visitor: string | undefined): void {
    const key = keyOf(question);
    const isSampling = question.probe !== undefined;
    if (this.running.has(key) || this.failures.has(key) || !this.hasRoom(visitor, isSampling)) return;
    const ended = this.questions
      .fill(question)
      .catch((err) => {
        this.failures.set(key, err);
        if (err.name !== 'AbortError') this.log.error({ err }, 'playing for insights failed');
      })
      .finally(() => this.running.delete(key));
    this.running.set(key, { visitor, isSampling, ended });
  }

  /** Waits a moment, and says whether runs are still being played. It throws if that has just failed. */
  async isPlaying(question: Question): Promise<boolean> {
    const key = keyOf(question);
    await Promise.race([this.running.get(key)?.ended, delay(PATIENCE_MILLISECONDS, undefined, { ref: false })]);
    if (this.failures.has(key)) throw this.failures.get(key);
    return this.running.has(key);
  }

  private hasRoom(visitor: string | undefined, isSampling: boolean): boolean {
    if (visitor === undefined) return true;
    const others = [...this.running.values()].filter((fill) => fill.visitor !== undefined);
    if (isSampling && others.some((fill) => fill.isSampling)) return false;
    const own = others.filter((fill) => fill.visitor === visitor);
    return others.length < MAX_FILLS_OF_VISITORS && own.length < MAX_FILLS_OF_A_VISITOR;
  }
}

function keyOf({ probe, ...rest }: Question): string {
  return JSON.stringify([probe?.id, rest]);
}
