import { readFileSync } from 'node:fs';
import { findMismatch, messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Outcome } from '../../../engine/game/index.ts';
import { decodeText, parseJson } from '../../../engine/replay/index.ts';
import type { KnownCrash } from '../crashes/rerun.ts';
import { parseReach } from './reach.ts';

/** The part of a summary that people write. An update leaves it as it is. */
export interface Intent {
  readonly title?: string;
  /** Offered on the first page. */
  readonly showcase?: boolean;
  /** The game's code, relative to the summary. A shipped game needs none. */
  readonly source?: string;
  /** The golden then asks only that its run no longer crashes. */
  readonly crash?: KnownCrash;
  readonly reach: readonly string[];
}

/** What the run came to, so that a review shows what an update did. */
export interface RunFacts {
  readonly version: number;
  readonly playedBy: string;
  readonly seed: number;
  readonly ticks: number;
  readonly outcome: Outcome;
  /** The tick at which each event to reach first happened. */
  readonly reachedAt: Readonly<Record<string, number>>;
  /** How often each type of event happened. */
  readonly events: Readonly<Record<string, number>>;
}

export interface Summary extends Intent {
  readonly recorded: RunFacts;
}

const SCHEMA = {
  type: 'object',
  properties: {
    title: { type: 'string' },
    showcase: { type: 'boolean' },
    source: { type: 'string' },
    crash: {
      type: 'object',
      properties: { kind: { enum: ['rules', 'view', 'page'] }, tick: { type: 'integer' }, message: { type: 'string' } },
      required: ['kind', 'tick', 'message'],
    },
    reach: { type: 'array', items: { type: 'string' } },
    recorded: {
      type: 'object',
      properties: { outcome: { type: 'object', properties: { score: { type: 'number' }, over: { type: 'boolean' } } } },
      required: ['outcome'],
    },
  },
  required: ['reach', 'recorded'],
  additionalProperties: false,
};

export function readSummary(file: string): Summary {
  try {
    const summary = parseJson(decodeText(readFileSync(file))) as Summary;
    const mismatch = findMismatch(SCHEMA, summary, '');
    if (mismatch) throw new Error(mismatch);
    summary.reach.forEach(parseReach);
    return summary;
  } catch (error) {
    throw new RetickError('damaged_file', `${file}: ${messageOf(error)}`, { cause: error });
  }
}

export function stringifySummary({ title, showcase, source, crash, reach, recorded }: Summary): string {
  return `${JSON.stringify({ title, showcase, source, crash, reach, recorded }, null, 2)}\n`;
}
