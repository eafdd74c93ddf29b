import { Type } from 'typebox';
import { Value } from 'typebox/value';
import { LIMITS, oneLine } from '../../../engine/base/index.ts';
import { CHUNK_HEADER, MAX_TITLE_LENGTH } from '../../protocol/constants.ts';
import { newId } from '../../protocol/ids.ts';
import { ChunkParams, ChunkQuery, ChunkReceipt, ReplayLink, UploadQuery } from '../../protocol/replays.ts';
import { answers, Id } from '../../protocol/schemas.ts';
import { upload } from '../replays/intake.ts';
import { ROW_BYTES } from '../replays/quota.ts';
import { appendChunks, needTurn } from '../replays/sessions.ts';
import { needOwner, needUploader, originOf } from './access.ts';
import { costly, FREQUENT, type Routes } from './context.ts';
import { SMALL_BYTES } from './transfer-memory.ts';

const Bytes = Type.Unsafe<Uint8Array | undefined>({ description: 'Raw bytes.' });
const NO_BYTES = new Uint8Array();

const CHUNK_RULES = `The body is the bytes of one \`Recorder.flush\`. Chunk 0 holds the header.
With \`sizes\`, it is several in a row, and \`number\` is that of the first.
\`number\` may be \`next\`, with the number in the header \`Retick-Chunk\`, so that one preflight serves a whole session.
The client makes the id, so a link exists before the server is reached. Sending a chunk twice is harmless.

- 409 \`chunk_conflict\`: the server has other bytes under that number.
- 409 \`chunk_gap\`: an earlier chunk is missing. Resend from \`nextChunk\`.
- 409 \`session_sealed\`: the session has ended or reached a limit. Stop sending.
- 410 \`deleted\`: stop sending.
- 429, such as \`over_quota\`, or any 5xx: send it again later.`;

export const recordingRoutes: Routes = async (app, { service, options }) => {
  // The bytes say which form they are, so the content type need not.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.addHook('onRequest', async (request) => needUploader(request, options));

  app.post(
    '/api/replays',
    {
      bodyLimit: LIMITS.fileBytes,
      config: costly(options),
      async onRequest({ peer, headers }) {
        await service.needRoom();
        // JSON is stored in far fewer bytes than it comes in. What is past the limit gets a lasting refusal instead.
        const bytes = headers['content-type']?.includes('json') ? 0 : Number(headers['content-length'] ?? 0);
        if (bytes <= LIMITS.fileBytes) await service.quota.check(peer, bytes + ROW_BYTES);
      },
      schema: {
        summary: 'Upload a replay, as a .retick file or as JSON',
        consumes: ['application/octet-stream', 'application/json'],
        querystring: UploadQuery,
        body: Bytes,
        response: answers({ 201: ReplayLink }),
      },
    },
    async (request, reply) => {
      const { body = NO_BYTES, caller, query, peer } = request;
      const id = newId();
      const title = oneLine(query.title ?? '', MAX_TITLE_LENGTH);
      const { owner, site = null, claim = null } = caller;
      const admission = await upload(service, body, { id, owner, title, site, claim }, peer);
      return reply
        .code(201)
        .header('location', `/api/replays/${id}`)
        .send({ id, url: `${originOf(request, options)}/r/${id}`, ...admission });
    },
  );

  app.put(
    '/api/replays/:id/chunks/:number',
    {
      ...FREQUENT,
      // The first chunk of a branch holds all its past.
      bodyLimit: LIMITS.fileBytes,
      async onRequest({ caller, params, headers }) {
        needOwner(caller);
        if (String(params.number) === 'next') params.number = Number(headers[CHUNK_HEADER]);
        // A small chunk costs less to read than to look up twice. The schema has not checked the id yet.
        if (Number(headers['content-length'] ?? Infinity) > SMALL_BYTES && Value.Check(Id, params.id))
          await needTurn(service, await service.store.replays.get(params.id), params.id, Number(params.number), caller);
      },
      schema: {
        summary: 'Append to a live session; chunk 0 opens it',
        description: CHUNK_RULES,
        consumes: ['application/octet-stream'],
        params: ChunkParams,
        querystring: ChunkQuery,
        body: Bytes,
        response: answers({ 200: ChunkReceipt }),
      },
    },
    ({ params, query, body = NO_BYTES, caller, peer }) => {
      const sizes = query.sizes?.split(',').map(Number) ?? [body.length];
      const sent = { ...params, bytes: body, parent: query.parent, isPublic: query.public };
      return appendChunks(service, sent, sizes, caller, peer);
    },
  );
};
