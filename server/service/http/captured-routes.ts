import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Type } from 'typebox';
import { type Archive, openArchive, openedArchive } from '../../cartridges/captured/archive.ts';
import { answerFile, CAPTURE_SCRIPTS } from '../../cartridges/captured/site.ts';
import { Sha256 } from '../../protocol/schemas.ts';
import { Refusal } from '../replays/refusal.ts';
import type { Routes } from './context.ts';

const FileParams = Type.Object({ hash: Sha256, mode: Type.Enum(['play', 'replay']), '*': Type.String() });

/** These answers go to other origins, and bring headers of their own. */
export const capturedRoutes: Routes = async (app, { service: { store }, options }) => {
  async function archiveOf(hash: string): Promise<Archive> {
    const row = (await store.cartridges.describe([hash])).get(hash);
    if (!row?.captured)
      throw new Refusal(404, 'missing_cartridge', `This server has no captured game ${hash.slice(0, 12)}.`);
    return openedArchive(hash) ?? openArchive((await store.cartridges.get(hash))!);
  }

  for (const script of [CAPTURE_SCRIPTS.recorder, CAPTURE_SCRIPTS.sender]) {
    app.get(`/${basename(script)}`, { schema: { hide: true }, helmet: false }, async (_, reply) =>
      reply
        .type('text/javascript; charset=utf-8')
        .headers({ 'access-control-allow-origin': '*', 'cache-control': 'max-age=600' })
        .send(await readFile(script)),
    );
  }

  const route = { schema: { hide: true, params: FileParams }, helmet: false } as const;
  app.get('/captured/:hash/:mode/*', route, async ({ params, headers, host }, reply) => {
    const { hash, mode, '*': path } = params;
    // In a policy, http stands for https too, which a proxy may have added.
    const origins = [`http://${host}`, ...(options.publicUrl ? [options.publicUrl] : [])];
    const answer = await answerFile(await archiveOf(hash), { hash, mode, path, origins, range: headers.range });
    // A backward seek loads the page again. An hour spares that, and still lets an upgrade's new script through.
    reply.code(answer.status).headers({ ...answer.headers, 'cache-control': 'private, max-age=3600' });
    // A part of a file must not be compressed.
    if (answer.status === 206) headers['x-no-compression'] = 'true';
    return reply.send(answer.body);
  });

  // A sandboxed page asks first before it sends a header of its own, even for its own files.
  app.options('/captured/:hash/:mode/*', route, (_, reply) =>
    reply.code(204).headers({ 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' }).send(),
  );
};
