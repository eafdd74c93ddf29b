import type { PresenceEntry, PresenceStatus } from '../../../engine/game/index.ts';
import { indexAfter } from '../../../engine/replay/index.ts';
import { nearest } from '../transport/scrubber.ts';
import { type Track, xOf } from './tracks.ts';

export const PRESENCE_WORDS: Readonly<Record<PresenceStatus, string>> = {
  here: 'here',
  late: 'input filled in',
  away: 'away',
};

export function statusAt(entries: readonly PresenceEntry[], tick: number): PresenceStatus {
  return entries[indexAfter(entries, tick) - 1]?.status ?? 'here';
}

/** Heads one player's input rows: a thin line while they are here, and a bar where their input was filled in or they were away. */
export function presenceTrack(name: string, entries: readonly PresenceEntry[]): Track {
  return {
    name,
    height: 19,
    paint(strip) {
      const { canvas, range, width, knownTick, theme } = strip;
      canvas.fillStyle = theme('border-strong');
      canvas.fillRect(0, 9, xOf(strip, knownTick), 1);
      canvas.font = `600 10.5px ${theme('font')}`;
      const first = Math.max(0, indexAfter(entries, range.from) - 1);
      for (let index = first; (entries[index]?.tick ?? Infinity) <= range.to; index++) {
        const { tick, status } = entries[index]!;
        if (status === 'here') continue;
        const left = Math.max(0, xOf(strip, tick));
        // One late tick in an hour must still show.
        const length = Math.max(2, Math.min(width, xOf(strip, entries[index + 1]?.tick ?? knownTick)) - left);
        canvas.fillStyle = theme(status === 'late' ? 'warning' : 'muted');
        canvas.beginPath();
        // They differ in height too, for those who cannot tell the colours apart.
        if (status === 'late') canvas.roundRect(left, 5, length, 9, 1);
        else canvas.roundRect(left, 1, length, 17, 3);
        canvas.fill();
        canvas.fillStyle = theme('background');
        if (status === 'away' && length > 38) canvas.fillText(PRESENCE_WORDS.away, left + 5, 10);
      }
    },
    find(tick, reach) {
      const label = (status: PresenceStatus): string => `${name}: ${PRESENCE_WORDS[status]}`;
      const status = statusAt(entries, tick);
      if (status !== 'here') return { tick, label: label(status) };
      const near = entries.slice(indexAfter(entries, tick - reach), indexAfter(entries, tick + reach));
      const marks = near.flatMap((entry) =>
        entry.status === 'here' ? [] : [{ tick: entry.tick, label: label(entry.status) }],
      );
      return nearest(marks, tick, reach);
    },
  };
}
