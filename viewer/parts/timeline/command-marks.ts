import { abridge } from '../../../engine/base/index.ts';
import { isMove, isPresence, type PresenceEntry, presenceOf } from '../../../engine/game/index.ts';
import type { CommandEntry } from '../../../engine/replay/index.ts';
import { formatName } from '../../ui/format.ts';
import type { Mark } from '../transport/scrubber.ts';

const MAX_ARGUMENT_LENGTH = 40;
const MAX_SHOWN_ARGUMENTS = 6;

/** The markers of a replay's commands and of each player's moves, by the name of their row, and each player's presence. */
export class CommandMarks {
  readonly rows = new Map<string, Mark[]>();
  /** By player. Empty unless the replay is of an online match. */
  readonly presence = new Map<number, PresenceEntry[]>();
  private seen = 0;

  /** The list only ever grows. */
  catchUp(entries: readonly CommandEntry[], players: number): void {
    for (const entry of presenceOf({ commands: entries.slice(this.seen) })) {
      if (!this.presence.has(entry.player)) this.presence.set(entry.player, []);
      this.presence.get(entry.player)!.push(entry);
    }
    for (; this.seen < entries.length; this.seen++) {
      const entry = entries[this.seen]!;
      if (isPresence(entry)) continue;
      const row = !isMove(entry) ? 'Commands' : players > 1 ? `P${entry.player + 1} moves` : 'Moves';
      const args = entry.args.slice(0, MAX_SHOWN_ARGUMENTS).map((argument) => abridge(argument, MAX_ARGUMENT_LENGTH));
      if (!this.rows.has(row)) this.rows.set(row, []);
      this.rows.get(row)!.push({ tick: entry.tick, label: [formatName(entry.name), ...args].join(' ') });
    }
  }
}
