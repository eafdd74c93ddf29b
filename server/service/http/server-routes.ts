import { answers } from '../../protocol/schemas.ts';
import { Health, ServerInfo } from '../../protocol/server.ts';
import { Refusal, storeFailed } from '../replays/refusal.ts';
import { mayUpload } from './access.ts';
import type { Routes } from './context.ts';

export const serverRoutes: Routes = async (app, { service, options }) => {
  app.get(
    '/healthz',
    {
      config: { rateLimit: false },
      schema: {
        summary: 'Whether the server can read and write its store',
        response: answers({ 200: Health }),
      },
    },
    async () => {
      const trouble = await service.store.findTrouble();
      if (!trouble) return { ok: true };
      const { code, message } = storeFailed(trouble);
      throw new Refusal(503, code, message);
    },
  );

  app.get(
    '/api/server',
    { schema: { summary: 'How this server is set up, for this caller', response: answers({ 200: ServerInfo }) } },
    async (request): Promise<ServerInfo> => ({
      publicUrl: options.publicUrl ?? null,
      seesAll: request.caller.seesAll,
      uploadsNeedToken: options.uploadToken !== undefined,
      mayUpload: mayUpload(request, options),
    }),
  );

  app.get('/api/openapi.json', { schema: { hide: true } }, async () => app.swagger());
};
