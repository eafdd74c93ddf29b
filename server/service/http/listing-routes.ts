import { GameParams } from '../../protocol/games.ts';
import { DailySeed } from '../../protocol/ranking.ts';
import { Leaderboard, LeaderboardQuery, ReplayPage, ReplayQuery } from '../../protocol/replays.ts';
import { answers } from '../../protocol/schemas.ts';
import { todaysSeed } from '../ranking/daily.ts';
import { Boards } from '../replays/boards.ts';
import type { Caller } from '../replays/caller.ts';
import { describeReplays } from '../replays/describe.ts';
import { stockShowcase } from '../replays/showcase.ts';
import type { RowPage, Scope } from '../store/listings.ts';
import { needOwner, needSeesAll } from './access.ts';
import type { Routes } from './context.ts';

const MAX_LISTED_MODES = 32;
const MAX_LISTED_DAYS = 90;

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
        summary:
          'The ranked runs of one rules version, number of players and mode, of all time or of one day, the best first',
        params: GameParams,
        querystring: LeaderboardQuery,
        response: answers({ 200: Leaderboard }),
      },
    },
    async ({ params: { game }, query, caller }) => {
      const board = await boards.find(game, query);
      const { players, seats, mode, day = null } = board;
      const page = await answer(await store.listings.leaderboard(board, query), caller);
      const modes = await store.listings.modes(board, MAX_LISTED_MODES);
      return { ...page, players, seats, mode, modes, day, days: await store.dailySeeds.days(game, MAX_LISTED_DAYS) };
    },
  );

  app.get(
    '/api/games/:game/daily',
    { schema: { summary: "Today's seed", params: GameParams, response: answers({ 200: DailySeed }) } },
    async ({ params }, reply) => {
      const { game } = await boards.find(params.game, {});
      return reply.header('cache-control', 'no-store').send(await todaysSeed(store, game));
    },
  );
};
