// What is known of a game, and of its runs, without playing any.
import { LRUCache } from 'lru-cache';
import { isCapturedCartridge } from '../../cartridges/cartridge.ts';
import type { TaskRunner } from '../../pool/pool.ts';
import type { CartridgeInfo } from '../../protocol/games.ts';
import type { InsightsOffer } from '../../protocol/insights.ts';
import { rulesOf } from '../jobs/survey.ts';
import { type Charts, chartsTask } from '../queries/charts.ts';
import type { Service } from '../replays/context.ts';
import { Refusal } from '../replays/refusal.ts';
import type { CoveredReplay } from '../store/probes.ts';
import type { Store } from '../store/store.ts';

export interface Subject extends Pick<InsightsOffer, 'title' | 'isServed'> {
  readonly cartridge: CartridgeInfo;
}

const MAX_LABELS_OFFERED = 100;
const MAX_CACHED_CHARTS = 64;
const NO_CHARTS: Charts = { milestones: [], machines: {} };

const cachedCharts = new LRUCache<string, Charts>({ max: MAX_CACHED_CHARTS });

/** The game with the newest cartridge of a rules version. If it has none of that version, with the one being served. */
export async function findSubject({ catalog, store }: Service, game: string, version?: number): Promise<Subject> {
  const served = (await catalog.list()).find(({ id }) => id === game);
  const about = { title: served?.title ?? game, isServed: served !== undefined };
  const stored = (await store.cartridges.list()).filter((row) => row.game === game);
  const other = served?.cartridge.version === version ? undefined : stored.find((row) => row.version === version);
  if (served && !other) return { ...about, cartridge: served.cartridge };
  const row = other ?? stored[0];
  const found = row && (await store.cartridges.get(row.hash));
  if (!found) throw new Refusal(404, 'unknown_game', `There is no game "${game}" here.`);
  const { hash, view } = found;
  return {
    ...about,
    cartridge: { hash, version: found.version, hasView: view !== null, captured: isCapturedCartridge(found) },
  };
}

export async function chartsOf(store: Store, pool: TaskRunner, { hash, captured }: CartridgeInfo): Promise<Charts> {
  if (captured) return NO_CHARTS;
  const known = cachedCharts.get(hash);
  if (known) return known;
  const rules = await rulesOf(store, hash);
  const charts = await pool.run(chartsTask, rules, { game: rules.game });
  cachedCharts.set(hash, charts);
  return charts;
}

/** What the runs can be filtered by. */
export function choicesIn(replays: readonly CoveredReplay[]): Pick<InsightsOffer, 'runs' | 'versions' | 'labels'> {
  const counts = new Map<string, number>();
  for (const label of replays.flatMap(({ labels }) => Object.entries(labels).map((pair) => pair.join('='))))
    counts.set(label, (counts.get(label) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MAX_LABELS_OFFERED);
  return {
    runs: replays.length,
    versions: [...new Set(replays.map(({ version }) => version))].sort((a, b) => b - a),
    labels: commonest.map(([label]) => label).sort(),
  };
}
