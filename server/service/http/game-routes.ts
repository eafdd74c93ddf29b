import { constants } from 'node:zlib';
import type { FastifyCompressRouteOptions } from '@fastify/compress';
import { listChoices } from '../../../engine/base/index.ts';
import { MAX_CARTRIDGE_BYTES } from '../../protocol/constants.ts';
import { CartridgeParams, DraftQuery, GameInfo, GameParams, Publication, SentCartridge } from '../../protocol/games.ts';
import { answers, listOf, media, nothing } from '../../protocol/schemas.ts';
import { publish } from '../replays/publishing.ts';
import { Refusal } from '../replays/refusal.ts';
import { needPublisher, originOf } from './access.ts';
import type { Routes } from './context.ts';

const MODULE_TYPE = 'text/javascript; charset=utf-8';
/** A shared link waits for a cartridge's modules. Brotli's two higher qualities are too slow to run on each request. */
const MODULE_COMPRESSION: FastifyCompressRouteOptions['compress'] = {
  encodings: ['br', 'gzip'],
  brotliOptions: { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } },
};

export const gameRoutes: Routes = async (app, { service, options }) => {
  const { catalog, store } = service;

  async function listGames(): Promise<GameInfo[]> {
    const stored = await store.cartridges.list();
    return (await catalog.list()).map((game) => {
      const versions = new Set(stored.filter((row) => row.game === game.id).map((row) => row.version));
      return { ...game, versions: [...versions].sort((a, b) => b - a) };
    });
  }

  app.get(
    '/api/games',
    { schema: { summary: 'The games on offer', response: answers({ 200: listOf(GameInfo) }) } },
    listGames,
  );

  app.get(
    '/api/games/:game',
    { schema: { summary: 'One game', params: GameParams, response: answers({ 200: GameInfo }) } },
    async ({ params }) => {
      const games = await listGames();
      const game = games.find(({ id }) => id === params.game);
      if (game) return game;
      throw new Refusal(
        404,
        'unknown_game',
        `There is no game "${params.game}" here, only ${listChoices(games.map(({ id }) => id))}.`,
      );
    },
  );

  app.post(
    '/api/cartridges',
    {
      bodyLimit: MAX_CARTRIDGE_BYTES,
      async onRequest({ caller }) {
        needPublisher(caller, options);
        await service.needRoom();
      },
      schema: {
        summary: 'Publish a cartridge: keep it, offer its game, and verify the runs that waited for it',
        body: SentCartridge,
        response: answers({ 200: Publication }),
      },
    },
    async (request) => {
      const publication = await publish(service, request.body);
      return { ...publication, url: `${originOf(request, options)}/play/${publication.game}` };
    },
  );

  for (const part of ['rules', 'view'] as const) {
    app.get(
      `/api/cartridges/:hash/${part}.js`,
      {
        compress: MODULE_COMPRESSION,
        schema: {
          summary: `A cartridge's ${part}, as a module`,
          params: CartridgeParams,
          ...(part === 'view' && { querystring: DraftQuery }),
          response: answers({ 200: media('text/javascript', 'The bundle.'), 304: nothing('Unchanged.') }),
        },
      },
      async ({ params: { hash }, query, headers, peer }, reply) => {
        const draft = part === 'view' && (query as { draft?: string }).draft && catalog.draftView(hash);
        if (draft) return reply.type(MODULE_TYPE).header('cache-control', 'no-cache').send(draft);
        const row = (await store.cartridges.describe([hash])).get(hash);
        const version = part === 'rules' ? row?.hash : row?.view_hash;
        if (!version)
          throw new Refusal(
            404,
            'missing_cartridge',
            `This server has no ${part} for the cartridge ${hash.slice(0, 12)}.`,
          );
        const etag = `W/"${version}"`;
        const isCurrent = headers['if-none-match'] === etag;
        if (!isCurrent) await peer.hold(await store.cartridges.sizeBytesOf(hash, part));
        // The hash names the rules alone: the view under it may be redrawn.
        reply
          .header('etag', etag)
          .header('cache-control', part === 'rules' ? 'max-age=31536000, immutable' : 'no-cache');
        if (isCurrent) return reply.code(304).send();
        return reply.type(MODULE_TYPE).send((await store.cartridges.get(hash))![part]!);
      },
    );
  }
};
