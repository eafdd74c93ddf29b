import compress from '@fastify/compress';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { SECRET_HEADER, UPLOAD_TOKEN_HEADER } from '../../protocol/constants.ts';
import { Refusal } from '../replays/refusal.ts';
import { guardAccess } from './access.ts';
import { capturedRoutes } from './captured-routes.ts';
import type { RouteContext } from './context.ts';
import { crashRoutes } from './crash-routes.ts';
import { sendError } from './errors.ts';
import { exportRoutes } from './export-routes.ts';
import { gameRoutes } from './game-routes.ts';
import { securityHeaders } from './headers.ts';
import { impactRoutes } from './impact-routes.ts';
import { insightsRoutes } from './insights-routes.ts';
import { listingRoutes } from './listing-routes.ts';
import { observe } from './observe.ts';
import { pageRoutes } from './page-routes.ts';
import { rankingRoutes } from './ranking-routes.ts';
import { recordingRoutes } from './recording-routes.ts';
import { replayRoutes } from './replay-routes.ts';
import { roomRoutes } from './room-routes.ts';
import { roomSockets } from './room-sockets.ts';
import { secretRoutes } from './secret-routes.ts';
import { serverRoutes } from './server-routes.ts';
import { Sockets } from './sockets.ts';
import { spectatorSockets } from './spectator-sockets.ts';
import { limitTransfers } from './transfers.ts';

const ROUTES = [
  serverRoutes,
  secretRoutes,
  gameRoutes,
  capturedRoutes,
  recordingRoutes,
  replayRoutes,
  roomRoutes,
  listingRoutes,
  rankingRoutes,
  exportRoutes,
  impactRoutes,
  insightsRoutes,
  crashRoutes,
  pageRoutes,
];

/** The whole HTTP interface as a Fastify plugin. It neither listens nor owns the service. */
export async function retickApp(app: FastifyInstance, { service, options }: RouteContext): Promise<void> {
  app.setErrorHandler(sendError);
  await app.register(helmet, securityHeaders("'none'"));
  await app.register(compress, { encodings: ['gzip'], globalDecompression: false, customTypes: /^text\/|json/ });
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Retick', version: '1' },
      components: {
        securitySchemes: {
          secret: { type: 'http', scheme: 'bearer', description: "An owner's secret, or the operator's token." },
          secretHeader: {
            type: 'apiKey',
            in: 'header',
            name: SECRET_HEADER,
            description: "The same, behind a proxy's login.",
          },
          uploadToken: { type: 'apiKey', in: 'header', name: UPLOAD_TOKEN_HEADER },
        },
      },
      security: [
        {},
        { secret: [] },
        { uploadToken: [] },
        { secret: [], uploadToken: [] },
        { secretHeader: [] },
        { secretHeader: [], uploadToken: [] },
      ],
    },
  });
  if (options.rateLimit > 0) {
    await app.register(rateLimit, {
      max: options.rateLimit,
      timeWindow: 60_000,
      errorResponseBuilder: (_, { after }) =>
        new Refusal(429, 'rate_limited', `Too many requests from this address. Try again in ${after}.`),
    });
  }
  limitTransfers(app, options);
  const sites = guardAccess(app, options);
  app.addHook(
    'onRequest',
    async (_, reply) => void reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' }),
  );
  const registry = observe(app, service);
  sites.addRoutes(app);
  for (const routes of ROUTES) await app.register(routes, { service, options });
  await app.register(async (scope) => {
    const context = { service, options, sites, registry, sockets: new Sockets() };
    await context.sockets.addTo(scope);
    for (const routes of [roomSockets, spectatorSockets]) await scope.register(routes, context);
  });
}
