import { GameParams } from '../../protocol/games.ts';
import { LeaderboardQuery, ReplayPage, ReplayQuery } from '../../protocol/replays.ts';
import { answers } from '../../protocol/schemas.ts';
import type { Caller } from '../replays/caller.ts';
import { describeReplays } from '../replays/describe.ts';
import { Refusal } from '../replays/refusal.ts';
import { stockShowcase } from '../replays/showcase.ts';
import type { RowPage, Scope } from '../store/listings.ts';
import { needOwner, needSeesAll } from './access.ts';
import type { Routes } from './context.ts';

export const listingRoutes: Routes = async (app, { service }) => {
  const { store, catalog } = service;

  let showcase: Promise<string[]> | undefined;

  /** Stocked when first asked for, so that a server whose first page nobody opens never verifies them. */
  function shippedIds(): Promise<string[]> {
    showcase ??= stockShowcase(service).catch((error) => {
      showcase = undefined;
      throw error;
    });
    return showcase;
  }

  async function scopeOf(name: ReplayQuery['scope'], caller: Caller): Promise<Scope> {
    if (name === 'mine') return { owners: needOwner(caller) };
    if (name === 'shipped') return { ids: await shippedIds() };
    if (name === 'all') needSeesAll(caller);
    return name ?? 'public';
  }

  const answer = async ({ rows, next }: RowPage, caller: Caller) => ({
    replays: await describeReplays(store, rows, caller),
    next,
  });

  app.get(
    '/api/replays',
    {
      schema: {
        summary: 'List replays',
        querystring: ReplayQuery,
        response: answers({ 200: ReplayPage }),
      },
    },
    async ({ query, caller }) =>
      answer(await store.listings.list(await scopeOf(query.scope, caller), query, query), caller),
  );

  app.get(
    '/api/games/:game/leaderboard',
    {
      schema: {
        summary: 'The ranked runs of one rules version, the best first',
        params: GameParams,
        querystring: LeaderboardQuery,
        response: answers({ 200: ReplayPage }),
      },
    },
    async ({ params: { game }, query, caller }) => {
      const current =
        (await catalog.list()).find(({ id }) => id === game)?.cartridge ??
        (await store.cartridges.list()).find((row) => row.game === game);
      if (!current) throw new Refusal(404, 'unknown_game', `There is no game "${game}" here.`);
      return answer(await store.listings.leaderboard(game, query.version ?? current.version, query), caller);
    },
  );
};
