import type { Command } from './state.ts';

/** `late`: the player's input had not arrived, and was filled in. Only a change to or from `away` reaches the rules. */
export type PresenceStatus = 'here' | 'late' | 'away';

/** A seat's status, from `tick` until its next entry. Every seat starts `here`. */
export interface PresenceEntry {
  readonly tick: number;
  readonly player: number;
  readonly status: PresenceStatus;
}

/** The built-in command that stores a presence entry. Its arguments are the player and the status. */
export const PRESENCE = '@presence';

export function isPresence({ name }: Command): boolean {
  return name === PRESENCE;
}

export function presenceCommand({ tick, player, status }: PresenceEntry): Command & { readonly tick: number } {
  return { tick, name: PRESENCE, args: [player, status] };
}

export function presenceOf(log: {
  readonly commands: readonly (Command & { readonly tick: number })[];
}): PresenceEntry[] {
  return log.commands
    .filter(isPresence)
    .map(({ tick, args: [player, status] }) => ({ tick, player, status }) as PresenceEntry);
}

/** Whether any of the game's own commands was played. Presence is a part of normal play. */
export function usesCommands({ commands }: { readonly commands: readonly Command[] }): boolean {
  return !commands.every(isPresence);
}
