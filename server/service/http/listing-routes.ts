import { GameParams } from '../../protocol/games.ts';
import { Leaderboard, LeaderboardQuery, ReplayPage, ReplayQuery } from '../../protocol/replays.ts';
import { answers } from '../../protocol/schemas.ts';
import { Boards } from '../replays/boards.ts';
import type { Caller } from '../replays/caller.ts';
import { describeReplays } from '../replays/describe.ts';
import { stockShowcase } from '../replays/showcase.ts';
import type { RowPage, Scope } from '../store/listings.ts';
import { needOwner, needSeesAll } from './access.ts';
import type { Routes } from './context.ts';

export const listingRoutes: Routes = async (app, { service }) => {
  const { store } = service;
  const boards = new Boards(service);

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
        summary: 'The ranked runs of one rules version and number of players, the best first',
        params: GameParams,
        querystring: LeaderboardQuery,
        response: answers({ 200: Leaderboard }),
      },
    },
    async ({ params: { game }, query, caller }) => {
      const board = await boards.find(game, query);
      const { players, seats } = board;
      return { ...(await answer(await store.listings.leaderboard(board, query), caller)), players, seats };
    },
  );
};
