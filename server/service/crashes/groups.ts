import { commandLine } from '../../base/text.ts';
import type { CrashGroup } from '../../protocol/types.ts';
import { tickRateOf } from '../replays/time-limit.ts';
import { type CrashSelection, overflowGroup } from '../store/crashes.ts';
import type { Store } from '../store/store.ts';

export interface Reading {
  /** The server's address, for links. */
  readonly origin: string;
  /** The arguments of `retick crashes` that name this store. They hold the operator's paths. */
  readonly storeArguments?: readonly string[];
}

const OVERFLOW = 'Other errors, which came after a day had brought too many new groups';

/** The largest first. */
export async function readGroups(
  { crashes }: Store,
  selection: CrashSelection,
  { origin, storeArguments = [] }: Reading,
): Promise<CrashGroup[]> {
  return (await crashes.listGroups(selection)).map((row) => {
    const { crash_group: id, game, kind, count, versions, replay, tick, ticks } = row;
    const isOverflow = id === overflowGroup(game, kind);
    return {
      id,
      game,
      kind,
      message: isOverflow ? OVERFLOW : row.message,
      place: isOverflow ? null : row.place,
      count,
      versions,
      firstAt: new Date(row.first_at).toISOString(),
      lastAt: new Date(row.last_at).toISOString(),
      example: {
        id: replay,
        url: `${origin}/r/${replay}?t=${Math.max(0, tick - 1)}`,
        tick,
        ticks,
        tickRate: tickRateOf(row),
        goldenCommand: selection.seesAll ? commandLine(['crashes', '--golden', id, ...storeArguments]) : null,
      },
    };
  });
}
