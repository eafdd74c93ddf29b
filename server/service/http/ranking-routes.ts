import { Places, RankForecast, RunOutline } from '../../protocol/ranking.ts';
import { answers, IdParams } from '../../protocol/schemas.ts';
import { forecastRank } from '../ranking/forecast.ts';
import { placesOf } from '../ranking/places.ts';
import { readersFor } from '../replays/peer.ts';
import { Refusal } from '../replays/refusal.ts';
import { needUploader } from './access.ts';
import { costly, findReplay, type Routes } from './context.ts';

export const rankingRoutes: Routes = async (app, { service, options }) => {
  const { store } = service;
  const { cartridges } = store;

  app.get(
    '/api/replays/:id/places',
    {
      schema: {
        summary: "A run's places on its leaderboards, and the caller's personal best",
        params: IdParams,
        response: answers({ 200: Places }),
      },
    },
    async ({ params, caller }) => placesOf(store, await findReplay(service, params.id), caller.owners),
  );

  app.post(
    '/api/rank-forecast',
    {
      config: costly(options),
      onRequest: async (request) => needUploader(request, options),
      schema: {
        summary: 'Whether a run will rank, asked before it is played',
        body: RunOutline,
        response: answers({ 200: RankForecast }),
      },
    },
    async ({ body, caller, peer }) => {
      const hash = body.cartridge;
      const cartridge = (await cartridges.list()).some((row) => row.hash === hash) && (await cartridges.get(hash));
      if (!cartridge)
        throw new Refusal(
          404,
          'missing_cartridge',
          `This server has no cartridge ${hash.slice(0, 12)}. Its operator can add it with: retick publish`,
        );
      return forecastRank({ store, pool: readersFor(service, peer) }, cartridge, body, caller);
    },
  );
};
