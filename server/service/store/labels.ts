import { type Expression, sql } from 'kysely';
import { quote, RetickError } from '../../../engine/base/index.ts';
import { type Labels, readLabelFilter } from '../../protocol/labels.ts';
import type { Database } from './tables.ts';

export async function addLabels(db: Database, replay: string, labels: Labels): Promise<void> {
  const rows = Object.entries(labels).map(([name, value]) => ({ replay, name, value }));
  if (rows.length > 0) await db.insertInto('replay_labels').values(rows).execute();
}

/** By replay. One without labels is left out. */
export async function labelsOf(db: Database, ids: readonly string[]): Promise<Map<string, Labels>> {
  const rows = await db
    .selectFrom('replay_labels')
    .selectAll()
    .where('replay', 'in', ['', ...ids])
    .orderBy('name')
    .execute();
  const labels = new Map<string, Labels>();
  for (const { replay, name, value } of rows) labels.set(replay, { ...labels.get(replay), [name]: value });
  return labels;
}

/** A condition on `replays`, for a filter such as `build=1.4.2`. */
export function hasLabel(filter: string): Expression<boolean> {
  const label = readLabelFilter(filter);
  if (!label) throw new RetickError('bad_usage', `${quote(filter)} is no label. Give NAME=VALUE, as in build=1.4.2.`);
  return sql<boolean>`replays.id in (select replay from replay_labels where name = ${label[0]} and value = ${label[1]})`;
}
