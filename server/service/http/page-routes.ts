import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import serveStatic from '@fastify/static';
import type { FastifyReply } from 'fastify';
import { Type } from 'typebox';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { describeReplay } from '../replays/describe.ts';
import { Refusal } from '../replays/refusal.ts';
import { originOf } from './access.ts';
import type { Routes } from './context.ts';
import { securityHeaders } from './headers.ts';
import { withPreview } from './preview.ts';

const WEB_ROOT = join(PACKAGE_ROOT, 'dist/web');
const PAGES = [
  '/',
  '/play/:game',
  '/room/:id',
  '/library',
  '/leaderboard/:game',
  '/settings',
  '/diff/:a/:b',
  '/impact/:id',
  '/insights/:game',
];

/** Every page is the same document. The viewer's router draws the rest, and says so if a link is wrong. */
export const pageRoutes: Routes = async (app, { service: { store }, options }) => {
  await app.register(serveStatic, {
    root: WEB_ROOT,
    index: false,
    preCompressed: true,
    suppressWarning: true,
    cacheControl: false,
    // Vite names each asset by its content.
    setHeaders: (reply, path) =>
      reply.header(
        'cache-control',
        path.startsWith(join(WEB_ROOT, 'assets')) ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });

  const schema = { hide: true };
  for (const path of PAGES) app.get(path, { schema }, (_, reply) => sendPage(reply));
  app.get('/embed/:id', { schema, helmet: securityHeaders('*') }, (_, reply) => sendPage(reply));

  const params = Type.Object({ id: Type.String() });
  app.get('/r/:id', { schema: { ...schema, params } }, async (request, reply) => {
    const { id } = request.params;
    // A session's link is good before its first chunk arrives, so the page loads either way.
    const row = /^[\w-]+$/.test(id) ? await store.replays.get(id) : undefined;
    if (!row) return sendPage(reply);
    const replay = await describeReplay(store, row, request.caller);
    const { t } = request.query as { t?: unknown };
    const tick = /^\d+$/.test(String(t)) ? Math.min(Number(t), replay.ticks) : undefined;
    return sendPage(reply, (page) => withPreview(page, replay, originOf(request, options), tick));
  });

  app.setNotFoundHandler((request, reply) => {
    const wantsPage =
      request.method === 'GET' && !request.url.startsWith('/api/') && request.headers.accept?.includes('text/html');
    if (wantsPage) return sendPage(reply.code(404));
    throw new Refusal(404, 'not_found', 'There is nothing at this address.');
  });
};

async function sendPage(reply: FastifyReply, edit = (page: string) => page): Promise<FastifyReply> {
  const page = await readFile(join(WEB_ROOT, 'index.html'), 'utf8').catch(() => {
    throw new Refusal(500, 'not_built', 'The viewer is not built. Run: npm run build');
  });
  return reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache').send(edit(page));
}
