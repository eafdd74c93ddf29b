import type { ReplayHeader } from '../../../engine/replay/index.ts';
import type { CoveredReplay } from '../store/probes.ts';
import { type Setup, tableOfRows } from './views.ts';

const COLUMNS = {
  id: 'VARCHAR',
  game: 'VARCHAR',
  version: 'BIGINT',
  seed: 'BIGINT',
  players: 'BIGINT',
  ticks: 'BIGINT',
  score: 'DOUBLE',
  status: 'VARCHAR',
  created_at: 'TIMESTAMP',
  played_by: 'VARCHAR',
  bot: 'VARCHAR',
  labels: 'JSON',
  title: 'VARCHAR',
  tick_rate: 'BIGINT',
  public: 'BOOLEAN',
  finished: 'BOOLEAN',
  over: 'BOOLEAN',
  outcome: 'JSON',
  cartridge: 'VARCHAR',
};

/** The table `replays`, which says of each one what the API does. */
export function replaysTable(replays: readonly CoveredReplay[]): Setup {
  return tableOfRows('replays', COLUMNS, replays.map(describe));
}

function describe(row: CoveredReplay): Record<keyof typeof COLUMNS, unknown> {
  const { id, game, version, seed, status, labels, title, cartridge } = row;
  const { tickRate, players, playedBy }: ReplayHeader = JSON.parse(row.header);
  const outcome = JSON.parse(row.outcome ?? 'null');
  return {
    ...{ id, game, version, seed, players, status, labels, title, cartridge, outcome },
    ticks: outcome ? row.verified_ticks : row.verified_ticks || row.ticks,
    score: outcome?.score,
    created_at: new Date(row.created_at).toISOString(),
    played_by: typeof playedBy === 'string' ? playedBy : 'bot',
    bot: typeof playedBy === 'string' ? null : playedBy.bot,
    tick_rate: tickRate,
    public: row.public === 1,
    finished: row.finished === 1,
    over: outcome?.over,
  };
}
