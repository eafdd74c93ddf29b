import { LIMITS } from '../../../engine/base/index.ts';
import { NewRoom, RoomInfo, RoomLink } from '../../protocol/rooms.ts';
import { answers, IdParams } from '../../protocol/schemas.ts';
import { createRoom } from '../rooms/create.ts';
import { noSuchRoom } from '../rooms/refusals.ts';
import { cartridgeInfoOf } from '../store/cartridges.ts';
import { needUploader, originOf } from './access.ts';
import { costly, type Routes } from './context.ts';

export const roomRoutes: Routes = async (app, { service, options }) => {
  const { store } = service;

  app.post(
    '/api/rooms',
    {
      bodyLimit: LIMITS.sectionBytes,
      config: costly(options),
      onRequest: async (request) => needUploader(request, options),
      schema: { summary: 'Make a room to play online in', body: NewRoom, response: answers({ 201: RoomLink }) },
    },
    async (request, reply) => {
      const { body, caller, peer } = request;
      const isLimited = options.rateLimit > 0 && !caller.isOperator;
      const { id, replay } = await createRoom(service, body, { peer, site: caller.site, isLimited });
      return reply
        .code(201)
        .header('location', `/api/rooms/${id}`)
        .send({ id, url: `${originOf(request, options)}/room/${id}`, replay });
    },
  );

  app.get(
    '/api/rooms/:id',
    {
      schema: {
        summary: 'What a room plays',
        description: 'To take a seat, open a WebSocket to `/api/rooms/:id/socket`.',
        params: IdParams,
        response: answers({ 200: RoomInfo }),
      },
    },
    async (request) => {
      const room = await store.rooms.get(request.params.id);
      const cartridge = room && (await store.cartridges.describe([room.cartridge])).get(room.cartridge);
      if (!cartridge) throw noSuchRoom();
      const { id, replay, players } = room;
      const url = `${originOf(request, options)}/room/${id}`;
      const { game, title: gameTitle } = cartridge;
      return { id, url, replay, game, gameTitle, players, cartridge: cartridgeInfoOf(cartridge) };
    },
  );
};
