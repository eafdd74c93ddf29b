import { createHash } from 'node:crypto';
import { type PathStep, parsePath, quote, RetickError } from '../../../engine/base/index.ts';
import type { ColumnTypes } from './columns.ts';

interface Named {
  /** The key of its results in the store. */
  readonly id: string;
  readonly game: string;
}

export interface EventsProbe extends Named {
  readonly kind: 'events';
}

/** Data and not code, so anyone may choose one. */
export interface PositionProbe extends Named {
  readonly kind: 'position';
  readonly every: number;
  readonly x: readonly PathStep[];
  readonly y: readonly PathStep[];
  readonly isVisitors?: boolean;
}

/** The operator's own file, bundled. Its id is the bundle's hash. */
export interface CodeProbe extends Named {
  readonly kind: 'code';
  readonly every: number;
  readonly code: string;
  readonly sourceMap: string;
}

/** What fills the table `probe`. */
export type SamplingProbe = PositionProbe | CodeProbe;

/** One thing that is computed from each replay of a game. */
export type Probe = EventsProbe | SamplingProbe;

/** The columns that a probe has even before it has a row. */
export const KNOWN_COLUMNS: Readonly<Record<Probe['kind'], ColumnTypes>> = {
  events: [
    ['type', 'VARCHAR'],
    ['data', 'JSON'],
  ],
  position: [
    ['x', 'DOUBLE'],
    ['y', 'DOUBLE'],
  ],
  code: [],
};

/** Raise it when the same probe would give other rows, or store them in another way. The cache then starts afresh. */
const CACHE_VERSION = 1;
const MAX_POSITION_LENGTH = 200;

export function probeId(...parts: readonly unknown[]): string {
  return createHash('sha256')
    .update(JSON.stringify([CACHE_VERSION, ...parts]))
    .digest('hex');
}

export function eventsProbe(game: string): EventsProbe {
  return { kind: 'events', id: probeId('events', game), game };
}

/**
 * Samples two numbers of the world as the columns `x` and `y`. A tick at which either is no number gives no row.
 *
 * @example positionProbe('digdug', 'player.x, player.y', 30)
 */
export function positionProbe(game: string, paths: string, every: number): PositionProbe {
  const [x, y, ...more] = paths.length <= MAX_POSITION_LENGTH ? paths.split(',').map(stepsOf) : [];
  if (!x || !y || more.length > 0)
    throw new RetickError('bad_usage', `${quote(paths)} is no position. Give two paths, as in player.x, player.y.`);
  return { kind: 'position', id: probeId('position', game, every, x, y), game, every, x, y };
}

/** The store keeps visitors' probes apart, so that they can push out only each other. */
export function visitorsCopyOf(probe: PositionProbe): PositionProbe {
  return { ...probe, id: probeId('visitor', probe.id), isVisitors: true };
}

/** As in the inspector, a path may begin with `world` or `resources`. */
function stepsOf(path: string): PathStep[] | undefined {
  const steps = parsePath(path.trim());
  if (!steps || steps.includes('*')) return undefined;
  return steps[0] === 'world' || steps[0] === 'resources' ? steps : ['world', ...steps];
}
