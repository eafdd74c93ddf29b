import { oneLine } from '../../../engine/base/index.ts';
import { MAX_NAME_LENGTH, MAX_TITLE_LENGTH } from '../../protocol/constants.ts';
import {
  DigestParams,
  KeyframeQuery,
  ReplayClaim,
  ReplayEdit,
  ReplayInfo,
  ReplayLink,
  TailQuery,
  TickQuery,
} from '../../protocol/replays.ts';
import { answers, IdParams, media, nothing } from '../../protocol/schemas.ts';
import { deleteRun } from '../ranking/deletion.ts';
import { type Caller, hashOfSecret, mayEdit, mayRecord, owns } from '../replays/caller.ts';
import { describeReplay } from '../replays/describe.ts';
import { findKeyframe } from '../replays/keyframes.ts';
import { Painter } from '../replays/pictures.ts';
import { noSuchReplay, notOwner, Refusal } from '../replays/refusal.ts';
import { tailOf } from '../replays/tail.ts';
import type { ReplayRow } from '../store/tables.ts';
import { needOwner, originOf } from './access.ts';
import { costly, FREQUENT, findReplay, type Routes } from './context.ts';

const BYTES = 'application/octet-stream';

export const replayRoutes: Routes = async (app, { service, options }) => {
  const { store } = service;
  const painter = new Painter(service);

  /** A match belongs to each of its players. */
  async function holdersOf(row: ReplayRow): Promise<Pick<ReplayRow, 'owner' | 'recorder'>[]> {
    return row.owner === null ? [row, ...(await store.matches.playersOf(row.id))] : [row];
  }

  async function needReader(caller: Caller, id: string): Promise<ReplayRow> {
    const row = await findReplay(service, id);
    if (caller.site === undefined || (await holdersOf(row)).some((holder) => mayRecord(caller, holder))) return row;
    throw new Refusal(403, 'not_owner', "Another site's page can read only the runs that it recorded itself.");
  }

  async function needEditor(caller: Caller, id: string): Promise<ReplayRow> {
    needOwner(caller);
    const row = await findReplay(service, id);
    if (!(await holdersOf(row)).some((holder) => mayEdit(caller, holder))) throw notOwner();
    return row;
  }

  app.get(
    '/api/replays/:id',
    { schema: { summary: 'A replay and its verdict', params: IdParams, response: answers({ 200: ReplayInfo }) } },
    async ({ params, caller }) => describeReplay(store, await needReader(caller, params.id), caller),
  );

  app.put(
    '/api/replays/:id/owner',
    {
      schema: {
        summary: 'Become the owner of a run that another site recorded; a claim works once',
        params: IdParams,
        body: ReplayClaim,
        response: answers({ 200: ReplayInfo }),
      },
    },
    async ({ params: { id }, body, caller }) => {
      const [owner] = needOwner(caller);
      const claim = hashOfSecret(body.claim);
      const row = (await store.replays.handOver(id, claim, owner!)) ?? (await findReplay(service, id));
      if (row.owner === null) await store.matches.handOver(id, claim, owner!);
      const holders = await holdersOf(row);
      if (holders.some((holder) => owns(caller, holder))) return describeReplay(store, row, caller);
      const cause = holders.every(({ recorder }) => recorder === null)
        ? "This is not the owner's whole link"
        : "The owner's link was opened in another browser first";
      throw new Refusal(403, 'bad_claim', `${cause}, so you can watch this run, but not change it.`);
    },
  );

  app.patch(
    '/api/replays/:id',
    {
      schema: {
        summary: "Rename, publish or unlist, or change the player's name",
        params: IdParams,
        body: ReplayEdit,
        response: answers({ 200: ReplayInfo }),
      },
    },
    async ({ params, body, caller }) => {
      await needEditor(caller, params.id);
      const row = await store.replays.edit(params.id, {
        ...(body.title !== undefined && { title: oneLine(body.title, MAX_TITLE_LENGTH) }),
        ...(body.name !== undefined && { name: oneLine(body.name, MAX_NAME_LENGTH) }),
        ...(body.public !== undefined && { public: body.public ? 1 : 0 }),
      });
      if (!row) throw noSuchReplay();
      return describeReplay(store, row, caller);
    },
  );

  app.delete(
    '/api/replays/:id',
    { schema: { summary: 'Delete for good', params: IdParams, response: answers({ 204: nothing('Deleted.') }) } },
    async ({ params, caller }, reply) => {
      await deleteRun(store, await needEditor(caller, params.id), caller);
      service.quota.recount();
      return reply.code(204).send();
    },
  );

  app.get(
    '/api/replays/:id/file',
    {
      schema: {
        summary: 'The .retick file so far',
        params: IdParams,
        response: answers({ 200: media(BYTES, 'The file.') }),
      },
    },
    async ({ params, peer }, reply) => {
      const { id, game, seed, size_bytes } = await findReplay(service, params.id);
      await peer.hold(size_bytes);
      const file = await store.chunks.file(id);
      if (!file) throw noSuchReplay();
      return reply
        .type(BYTES)
        .header('content-disposition', `attachment; filename="${game}-${seed}.retick"`)
        .send(file);
    },
  );

  app.get(
    '/api/replays/:id/tail',
    {
      ...FREQUENT,
      schema: {
        summary: 'The chunks that follow a tick, for spectators',
        params: IdParams,
        querystring: TailQuery,
        response: answers({ 200: media(BYTES, 'Whole chunks.'), 204: nothing('Nothing new yet.') }),
      },
    },
    async ({ params, query, peer }, reply) => {
      const { bytes } = await tailOf(service, await findReplay(service, params.id), query.after, peer);
      return bytes.length > 0 ? reply.type(BYTES).send(bytes) : reply.code(204).send();
    },
  );

  app.get(
    '/api/replays/:id/keyframe',
    {
      schema: {
        summary: "The last stored keyframe up to a tick, in a form that only this release's pages can read",
        params: IdParams,
        querystring: KeyframeQuery,
        response: answers({ 200: media('text/plain', 'The keyframe.'), 204: nothing('There is none.') }),
      },
    },
    async ({ params, query, caller, peer }, reply) => {
      const row = await needReader(caller, params.id);
      const text = await findKeyframe(service, row, query.until ?? row.ticks, peer.sender);
      return text ? reply.type('text/plain; charset=utf-8').send(text) : reply.code(204).send();
    },
  );

  app.get(
    '/api/replays/:id/picture.png',
    {
      config: costly(options),
      helmet: { crossOriginResourcePolicy: { policy: 'cross-origin' } },
      schema: {
        summary: "A picture drawn by the game's view",
        params: IdParams,
        querystring: TickQuery,
        response: answers({ 200: media('image/png', 'The picture.') }),
      },
    },
    async ({ params, query, peer }, reply) => {
      const row = await findReplay(service, params.id);
      const png = await painter.picture(row, query.t, peer);
      return reply
        .type('image/png')
        .header('cache-control', `private, max-age=${row.sealed ? 3600 : 5}`)
        .send(png);
    },
  );

  app.get(
    '/api/digests/:digest',
    {
      schema: {
        summary: "The link of a replay that is public or the caller's own",
        params: DigestParams,
        response: answers({ 200: ReplayLink }),
      },
    },
    async (request) => {
      const id = await store.replays.visibleWithDigest(request.params.digest, request.caller.owners);
      if (!id)
        throw new Refusal(404, 'not_found', 'That replay is not on this server, or its owner has not published it.');
      return { id, url: `${originOf(request, options)}/r/${id}` };
    },
  );
};
