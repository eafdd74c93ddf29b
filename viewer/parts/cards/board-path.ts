export interface BoardName {
  readonly game: string;
  readonly version?: number | undefined;
  readonly players?: number | undefined;
  readonly mode?: string | undefined;
  readonly day?: string | null | undefined;
}

/** The address of a leaderboard's page. What goes without saying is left out. */
export function boardPath({ game, version, players = 1, mode, day }: BoardName): string {
  const parts = Object.entries({ version, players: players > 1 && players, mode, day });
  const query = parts.filter(([, value]) => value || value === 0).map(([name, value]) => `${name}=${value}`);
  return `/leaderboard/${game}${query.length > 0 ? `?${query.join('&')}` : ''}`;
}
