import type { FastifyReply } from 'fastify';
import { ComparisonParams, ComparisonQuery } from '../../protocol/exports.ts';
import { CartridgeInfo, CartridgeParams } from '../../protocol/games.ts';
import { TickQuery } from '../../protocol/replays.ts';
import { answers, IdParams, media } from '../../protocol/schemas.ts';
import { exportTask, type StoredExport } from '../../tools/export-html.ts';
import type { Caller } from '../replays/caller.ts';
import { describeReplay } from '../replays/describe.ts';
import { type Peer, readersFor } from '../replays/peer.ts';
import { READING } from '../replays/read-tasks.ts';
import { noSuchReplay, Refusal } from '../replays/refusal.ts';
import { cartridgeInfoOf } from '../store/cartridges.ts';
import type { ReplayRow } from '../store/tables.ts';
import { costly, findReplay, type Routes } from './context.ts';

/** About what a page takes in memory: the player with a game, and each file both as it is and as text. */
const [PLAYER_BYTES, BYTES_A_FILE_BYTE] = [2 * 1024 * 1024, 2.5];

export const exportRoutes: Routes = async (app, { service, options }) => {
  const { store } = service;
  const response = answers({ 200: media('text/html', 'A page that needs no connection.') });

  async function findRows(peer: Peer, ...ids: string[]): Promise<ReplayRow[]> {
    const rows = await Promise.all(ids.map((id) => findReplay(service, id)));
    await peer.hold(rows.reduce((sum, row) => sum + BYTES_A_FILE_BYTE * row.size_bytes, PLAYER_BYTES));
    return rows;
  }

  async function loadSide(row: ReplayRow, caller: Caller, against?: string): Promise<StoredExport['sides'][number]> {
    const [info, file, cartridge] = await Promise.all([
      describeReplay(store, row, caller),
      store.chunks.file(row.id),
      store.cartridges.get(against ?? row.cartridge),
    ]);
    if (!file) throw noSuchReplay();
    if (!info.cartridge && !against) throw new Refusal(404, 'missing_cartridge', info.problem!);
    if (cartridge?.game !== row.game) throw noSuchCartridge(against!, ` of ${row.game}`);
    return { cartridge, file, label: cartridge.hash === row.cartridge ? info.title : 'Under other rules' };
  }

  async function send(reply: FastifyReply, name: string, page: StoredExport): Promise<FastifyReply> {
    const { game } = page.sides[0]!.cartridge;
    // The page reads its own parameters, as it does from a link.
    const query = new URL(reply.request.url, 'http://localhost').search;
    const readers = readersFor(service, reply.request.peer);
    const html = await readers.run(exportTask, { ...page, query }, { ...READING, game });
    return reply
      .type('text/html; charset=utf-8')
      .header('content-disposition', `attachment; filename="${game}-${name}.html"`)
      .send(html);
  }

  app.get(
    '/api/replays/:id/export.html',
    {
      config: costly(options),
      schema: {
        summary: 'A replay as one page that plays offline',
        params: IdParams,
        querystring: TickQuery,
        response,
      },
    },
    async ({ params, query, caller, peer }, reply) => {
      const [row] = await findRows(peer, params.id);
      const side = await loadSide(row!, caller);
      return send(reply, 'replay', { title: side.label, sides: [side], tick: query.t });
    },
  );

  app.get(
    '/api/diff/:a/:b/export.html',
    {
      config: costly(options),
      schema: {
        summary: 'A comparison as one page that plays offline',
        params: ComparisonParams,
        querystring: ComparisonQuery,
        response,
      },
    },
    async ({ params, query: { t, against, ignore }, caller, peer }, reply) => {
      const [a, b] = await findRows(peer, params.a, params.b);
      const sides = [await loadSide(a!, caller), await loadSide(b!, caller, against)];
      const title = against
        ? `${sides[0]!.label}, under two sets of rules`
        : sides.map(({ label }) => label).join(' and ');
      return send(reply, 'comparison', { title, sides, tick: t, ignore });
    },
  );

  app.get(
    '/api/cartridges/:hash',
    {
      schema: { summary: 'A cartridge', params: CartridgeParams, response: answers({ 200: CartridgeInfo }) },
    },
    async ({ params: { hash } }) => {
      const row = (await store.cartridges.describe([hash])).get(hash);
      if (!row) throw noSuchCartridge(hash);
      return cartridgeInfoOf(row);
    },
  );
};

function noSuchCartridge(hash: string, ofGame = ''): Refusal {
  return new Refusal(404, 'missing_cartridge', `This server has no cartridge ${hash.slice(0, 12)}${ofGame}.`);
}
