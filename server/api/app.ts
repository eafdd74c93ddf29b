import compress from '@fastify/compress';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { Refusal } from '../service/refusal.ts';
import { guardAccess, UPLOAD_TOKEN_HEADER } from './access.ts';
import type { RouteContext } from './context.ts';
import { sendError } from './errors.ts';
import { securityHeaders } from './headers.ts';
import { observe } from './observe.ts';
import { exportRoutes } from './routes/exports.ts';
import { gameRoutes } from './routes/games.ts';
import { impactRoutes } from './routes/impact.ts';
import { listingRoutes } from './routes/listings.ts';
import { pageRoutes } from './routes/pages.ts';
import { recordingRoutes } from './routes/recording.ts';
import { replayRoutes } from './routes/replays.ts';
import { serverRoutes } from './routes/server.ts';

const ROUTES = [
  serverRoutes,
  gameRoutes,
  recordingRoutes,
  replayRoutes,
  listingRoutes,
  exportRoutes,
  impactRoutes,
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
          uploadToken: { type: 'apiKey', in: 'header', name: UPLOAD_TOKEN_HEADER },
        },
      },
      security: [{}, { secret: [] }, { uploadToken: [] }, { secret: [], uploadToken: [] }],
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
  guardAccess(app, options);
  app.addHook(
    'onRequest',
    async (_, reply) => void reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' }),
  );
  observe(app, service);
  for (const routes of ROUTES) await app.register(routes, { service, options });
}
