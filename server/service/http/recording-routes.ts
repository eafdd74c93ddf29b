import { Type } from 'typebox';
import { LIMITS } from '../../../engine/base/index.ts';
import { MAX_TITLE_LENGTH, oneLine } from '../../base/text.ts';
import { answers, Id, Link } from '../../protocol/schemas.ts';
import { Backlog } from '../replays/backlog.ts';
import { newReplayId, upload } from '../replays/intake.ts';
import { appendChunk } from '../replays/sessions.ts';
import { needOwner, needUploader, originOf } from './access.ts';
import { costly, FREQUENT, type Routes } from './context.ts';

const Bytes = Type.Unsafe<Uint8Array | undefined>({ description: 'Raw bytes.' });
const NO_BYTES = new Uint8Array();

export const recordingRoutes: Routes = async (app, { service, options }) => {
  // The bytes say which form they are, so the content type need not.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.addHook('onRequest', async (request) => needUploader(request, options));

  const uploads = new Backlog('uploads');

  app.post(
    '/api/replays',
    {
      bodyLimit: LIMITS.fileBytes,
      config: costly(options),
      onRequest: service.needRoom,
      schema: {
        summary: 'Upload a replay, as a .retick file or as JSON',
        consumes: ['application/octet-stream', 'application/json'],
        querystring: Type.Object({ title: Type.Optional(Type.String({ maxLength: MAX_TITLE_LENGTH })) }),
        body: Bytes,
        response: answers({ 201: Link }),
      },
    },
    async (request, reply) => {
      const { body = NO_BYTES, caller, query } = request;
      const id = newReplayId();
      const title = oneLine(query.title ?? '', MAX_TITLE_LENGTH);
      await uploads.takeOn(body.length, () => upload(service, body, { id, owner: caller.owner, title }));
      return reply
        .code(201)
        .header('location', `/api/replays/${id}`)
        .send({ id, url: `${originOf(request, options)}/r/${id}` });
    },
  );

  app.put(
    '/api/replays/:id/chunks/:number',
    {
      ...FREQUENT,
      // The first chunk of a branch holds all its past.
      bodyLimit: LIMITS.fileBytes,
      onRequest: async ({ caller }) => void needOwner(caller),
      schema: {
        summary: 'Append to a live session; chunk 0 opens it',
        consumes: ['application/octet-stream'],
        params: Type.Object({ id: Id, number: Type.Integer({ minimum: 0, maximum: LIMITS.chunks }) }),
        body: Bytes,
        response: answers({ 200: Type.Object({ nextChunk: Type.Integer(), ticks: Type.Integer() }) }),
      },
    },
    ({ params, body = NO_BYTES, caller }) =>
      uploads.takeOn(body.length, () => appendChunk(service, { ...params, bytes: body }, caller)),
  );
};
