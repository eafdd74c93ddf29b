import type { Segment } from '../store/derived.ts';
import type { ResultSummary } from '../store/probes.ts';
import type { Store } from '../store/store.ts';
import { unite } from './columns.ts';
import type { SqlProcess } from './sql-process.ts';

/** A deleted replay costs its whole segment, so these keep that to a fraction of a second. */
const MAX_SEGMENT_BYTES = 16 * 2 ** 20;
const MAX_SEGMENT_REPLAYS = 2000;
/** Each question that finds new replays adds a small segment. More than this many are made into one. */
const MAX_SMALL_SEGMENTS = 8;
const SMALL_SHARE = 0.25;

/** Brings a probe's derived files into line with these results. Each replay's rows are then in just one segment. */
export async function syncSegments(
  store: Store,
  sqlProcess: SqlProcess,
  probe: string,
  results: readonly ResultSummary[],
): Promise<Segment[]> {
  const missing = new Map(results.filter(({ size_bytes }) => size_bytes !== null).map((row) => [row.replay, row]));
  const found = await store.derived.list(probe);
  const small = found.filter(isSmall);
  const merged = new Set(small.length > MAX_SMALL_SEGMENTS ? small : []);
  const segments: Segment[] = [];
  for (const segment of found) {
    const isCurrent = segment.stamps.every(([replay, stamp]) => missing.get(replay)?.stamp === stamp);
    if (isCurrent && !merged.has(segment)) {
      segments.push(segment);
      for (const [replay] of segment.stamps) missing.delete(replay);
    } else await store.derived.remove(segment);
  }
  // Sessions change all the time, and would take the other replays of their segment with them.
  const sessions = [...missing.values()].filter(({ status }) => status === 'recording');
  const others = [...missing.values()].filter(({ status }) => status !== 'recording');
  for (const group of [...inGroups(others), ...inGroups(sessions)]) {
    const rows = await store.probes.readRows(probe, group);
    if (rows.length === 0) continue;
    const columnTypes = unite(rows.map((row) => JSON.parse(row.column_types!)));
    const contents = {
      stamps: rows.map(({ replay, stamp }) => [replay, stamp!] as const),
      columnTypes,
      sizeBytes: rows.reduce((sum, row) => sum + row.size_bytes!, 0),
    };
    const packed = rows.map(({ replay, content }) => ({ replay, content: content! }));
    const write = (folder: string) => sqlProcess.derive({ folder, columnTypes, results: packed });
    const segment = await store.derived.add(probe, contents, write);
    segments.push(segment);
    // A replay that was deleted meanwhile found no file to leave. The query then misses this one, and starts again.
    const kept = new Set((await store.probes.listResults(probe)).map(({ replay }) => replay));
    if (rows.some(({ replay }) => !kept.has(replay))) await store.derived.remove(segment);
  }
  const places = new Map(results.map(({ replay }, place) => [replay, place]));
  const placeOf = ({ stamps }: Segment): number => places.get(stamps[0]![0])!;
  return segments.sort((a, b) => placeOf(a) - placeOf(b));
}

/** Deletes the files of probes that the store no longer keeps. */
export async function dropForgottenProbes({ derived, probes }: Store): Promise<void> {
  const folders = await derived.listProbes();
  const kept = new Set(await probes.listIds());
  for (const probe of folders) if (!kept.has(probe)) await derived.clear(probe);
}

function isSmall({ sizeBytes, stamps }: Segment): boolean {
  return sizeBytes < SMALL_SHARE * MAX_SEGMENT_BYTES && stamps.length < SMALL_SHARE * MAX_SEGMENT_REPLAYS;
}

function inGroups(results: readonly ResultSummary[]): string[][] {
  const groups: string[][] = [];
  let bytesInGroup = Infinity;
  for (const { replay, size_bytes } of results) {
    if (bytesInGroup + size_bytes! > MAX_SEGMENT_BYTES || groups.at(-1)!.length >= MAX_SEGMENT_REPLAYS) {
      groups.push([]);
      bytesInGroup = 0;
    }
    groups.at(-1)!.push(replay);
    bytesInGroup += size_bytes!;
  }
  return groups;
}
