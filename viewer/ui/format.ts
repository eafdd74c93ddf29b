import { formatClock, quoteName } from '../../engine/base/index.ts';
import type { PlayedBy } from '../../engine/replay/index.ts';
import type { ReplayInfo } from '../../server/protocol/types.ts';

// toLocaleString makes a new format on every call, which is slow in a list.
const NUMBERS = new Intl.NumberFormat('en');
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatNumber(value: number): string {
  return NUMBERS.format(value);
}

export function formatDate(iso: string): string {
  return DATES.format(new Date(iso));
}

/** A day of the daily seed, which is one of UTC wherever the reader is. */
export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
}

/** Turns `skip_to_phase` or `autoplayMenus` into words, the first with a capital. */
export function formatName(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function formatPlayer(playedBy: PlayedBy): string {
  if (typeof playedBy === 'string') return formatName(playedBy);
  const name = quoteName(playedBy.bot);
  return `Bot: ${name === playedBy.bot ? name : isolated(name)}`;
}

/** Undefined unless it is an online match whose game names a winner. */
export function formatWinner({ match, outcome }: ReplayInfo): string | undefined {
  const winner = typeof outcome?.winner === 'number' ? match?.players[outcome.winner] : undefined;
  return winner && `Won by ${isolated(winner.name)}`;
}

/** Or a name that is read from right to left would take the numbers after it along. */
function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** As on a speedrun timer: +1.25, or −1:02.50. */
export function formatGap(ticks: number, tickRate: number): string {
  const time = formatSplitTime(Math.abs(ticks), tickRate).replace(/^0:0?/, '');
  return ticks === 0 ? time : `${ticks > 0 ? '+' : '−'}${time}`;
}

export function formatSplitTime(ticks: number, tickRate: number): string {
  const hundredths = Math.floor(((ticks % tickRate) * 100) / tickRate);
  return `${formatClock(ticks, tickRate)}.${String(hundredths).padStart(2, '0')}`;
}
