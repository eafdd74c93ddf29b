import { oneLine } from '../../../engine/base/index.ts';
import type { ReplayHeader } from '../../../engine/replay/index.ts';
import type { ReplayInfo } from '../../protocol/types.ts';
import { describeViewCrash } from '../../protocol/view-crash.ts';
import { reasonsOf } from '../ranking/unranked.ts';
import { cartridgeInfoOf, NO_CARTRIDGE } from '../store/cartridges.ts';
import { labelsOf } from '../store/labels.ts';
import { UNCHECKED } from '../store/replays.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import { type Caller, mayEdit, owns } from './caller.ts';
import { cureFor } from './waiting.ts';

/** Play sends a chunk each second. This leaves room for one or two to be late. */
const MAX_LIVE_SILENCE_MILLISECONDS = 3500;

/** Replays as this caller may see them. */
export async function describeReplays(store: Store, rows: readonly ReplayRow[], caller: Caller): Promise<ReplayInfo[]> {
  const cartridges = await store.cartridges.describe([...new Set(rows.map((row) => row.cartridge))]);
  const reasons = await reasonsOf(store, rows);
  const labels = await labelsOf(
    store.db,
    rows.map(({ id }) => id),
  );
  const crashes = await store.crashes.ofReplays(rows.map(({ id }) => id));
  const matches = await store.matches.describe(rows.filter(({ owner }) => owner === null).map(({ id }) => id));
  const infos: ReplayInfo[] = [];
  for (const row of rows) {
    const { tickRate, playedBy, parent }: ReplayHeader = JSON.parse(row.header);
    const cartridge = cartridges.get(row.cartridge)!;
    const isWaiting = row.cartridge === NO_CARTRIDGE;
    const gameTitle = isWaiting ? row.game : cartridge.title;
    const parentId = parent && (await findParent(store, row, parent.digest, caller));
    const crash = crashes.find(({ replay, kind }) => replay === row.id && kind === 'view');
    const viewCrash = crash && { tick: crash.tick, message: crash.message, place: crash.place };
    const match = matches.get(row.id);
    const holders = match?.players ?? [row];
    infos.push({
      id: row.id,
      game: row.game,
      gameTitle,
      version: row.version,
      title: oneLine(row.title) || `${gameTitle} ${match ? 'match' : 'run'}`,
      name: row.name || match?.players.map(({ name }) => name).join(', ') || null,
      ticks: row.outcome === null ? row.verified_ticks || row.ticks : row.verified_ticks,
      tickRate,
      seed: row.seed,
      day: row.day,
      mode: row.mode,
      players: row.players,
      status: row.status,
      ...(row.status === 'pending' && row.problem === UNCHECKED && { unchecked: true }),
      live: row.status === 'recording' && Date.now() - row.updated_at <= MAX_LIVE_SILENCE_MILLISECONDS,
      finished: row.finished === 1,
      outcome: JSON.parse(row.outcome ?? 'null'),
      desync: JSON.parse(row.desync ?? 'null'),
      problem: problemOf(row, viewCrash),
      ...(viewCrash && { viewCrash }),
      cartridge: isWaiting ? null : cartridgeInfoOf(cartridge),
      standIn: row.missing_cartridge !== null && !isWaiting,
      ...(cureFor(row) && { publishable: true }),
      playedBy,
      digest: row.digest,
      parent: parent ? { ...parent, id: parentId ?? null } : null,
      labels: labels.get(row.id) ?? {},
      public: row.public === 1,
      unranked: reasons.get(row.id) ?? null,
      editable: holders.some((holder) => mayEdit(caller, holder)),
      mine: holders.some((holder) => owns(caller, holder)),
      ...(match && {
        match: {
          players: match.players.map((player) => ({ name: player.name, mine: owns(caller, player) })),
          desyncs: match.desyncs.map((report) => JSON.parse(report)),
        },
      }),
      createdAt: new Date(row.created_at).toISOString(),
    });
  }
  return infos;
}

function problemOf(row: ReplayRow, viewCrash: ReplayInfo['viewCrash']): string | null {
  const problem = row.problem === null ? row.notice : oneLine(row.problem);
  const lacksVerdict = row.cartridge === NO_CARTRIDGE || row.status === 'failed';
  return (
    [problem, lacksVerdict && cureFor(row), viewCrash && describeViewCrash(viewCrash)].filter(Boolean).join(' ') || null
  );
}

/**
 * A digest cannot find a parent that was still being played, nor prove that the caller had an unlisted one's link.
 * The id that came with the branch does both.
 */
async function findParent(store: Store, row: ReplayRow, digest: string, caller: Caller): Promise<string | undefined> {
  const named = row.parent_id === null ? undefined : await store.replays.get(row.parent_id);
  const fits = named?.game === row.game && named.seed === row.seed;
  if (fits && (owns(caller, row) || owns(caller, named) || named.public || named.shipped)) return named.id;
  return store.replays.visibleWithDigest(digest, caller.owners);
}

export async function describeReplay(store: Store, row: ReplayRow, caller: Caller): Promise<ReplayInfo> {
  return (await describeReplays(store, [row], caller))[0]!;
}
