import type { DesyncReport, ReportedChange } from './messages.ts';

const ANSWER_MILLISECONDS = 3000;
/** A player who desyncs more often has rules that will go on doing so. */
const MAX_DESYNCS_A_MINUTE = 3;

/** The relay's record of the players that the referee has found wrong, until each has said what it had instead. */
export class Desyncs {
  private readonly open = new Map<number, { readonly tick: number; readonly since: number }>();
  private recent: { readonly player: number; readonly time: number }[] = [];

  begin(player: number, tick: number, now: number): void {
    this.open.set(player, { tick, since: now });
    this.recent = [...this.recent.filter(({ time }) => now - time < 60_000), { player, time: now }];
  }

  /** Until it answers, a player's hashes still come from its wrong state. */
  isOpen(player: number): boolean {
    return this.open.has(player);
  }

  isBeyondRepair(player: number): boolean {
    return this.recent.filter((desync) => desync.player === player).length >= MAX_DESYNCS_A_MINUTE;
  }

  overdue(now: number): number[] {
    if (this.open.size === 0) return [];
    return [...this.open].filter(([, { since }]) => now - since >= ANSWER_MILLISECONDS).map(([player]) => player);
  }

  close(player: number, changes: readonly ReportedChange[]): DesyncReport | undefined {
    const tick = this.open.get(player)?.tick;
    if (tick === undefined) return undefined;
    this.open.delete(player);
    return { player, tick, changes, message: `Player ${player} desynced at tick ${tick}${detailOf(changes[0])}` };
  }
}

function detailOf(change: ReportedChange | undefined): string {
  if (!change) return '.';
  const { path, found, expected } = change;
  return path === 'fault' ? `. On their machine alone, ${found}` : `: ${path} is ${found}, but should be ${expected}.`;
}
