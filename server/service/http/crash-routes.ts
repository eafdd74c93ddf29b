import { CrashList, CrashQuery } from '../../protocol/crashes.ts';
import { GameParams } from '../../protocol/games.ts';
import { answers } from '../../protocol/schemas.ts';
import { readGroups } from '../crashes/groups.ts';
import { Refusal } from '../replays/refusal.ts';
import { originOf } from './access.ts';
import { costly, type Routes } from './context.ts';

const MAX_GROUPS = 100;
const DAY_MILLISECONDS = 86_400_000;

export const crashRoutes: Routes = async (app, { service, options }) => {
  const { store } = service;
  const storeArguments = options.database === undefined ? ['--data', options.data] : [];

  app.get(
    '/api/games/:game/crashes',
    {
      config: costly(options),
      schema: {
        summary: "A game's crashes by group, from the replays that the caller could list",
        params: GameParams,
        querystring: CrashQuery,
        response: answers({ 200: CrashList }),
      },
    },
    async (request) => {
      const { params, query, caller } = request;
      const { game } = params;
      if (!(await store.cartridges.list()).some((row) => row.game === game))
        throw new Refusal(404, 'unknown_game', `There is no game "${game}" here.`);
      const { version, label, playedBy } = query;
      const times = { since: timeOf(query.since, 0), until: timeOf(query.until, DAY_MILLISECONDS) };
      const selection = { ...caller, game, version, label, playedBy, ...times };
      const groups = await readGroups(store, selection, { origin: originOf(request, options), storeArguments });
      return { groups: groups.slice(0, MAX_GROUPS), moreGroups: Math.max(0, groups.length - MAX_GROUPS) };
    },
  );
};

/** `intoDay` is added to a day that comes without a time. */
function timeOf(text: string | undefined, intoDay: number): number | undefined {
  if (text === undefined) return undefined;
  const time = Date.parse(text);
  if (Number.isNaN(time)) throw new Refusal(400, 'bad_request', 'Give since and until as in 2026-03-01.');
  return time + (text.includes(':') ? 0 : intoDay);
}
