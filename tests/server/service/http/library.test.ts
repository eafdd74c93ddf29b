import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { digestOf } from '../../../../engine/replay/digest.ts';
import { encodeReplay } from '../../../../engine/replay/encode.ts';
import { Recorder } from '../../../../engine/run/recorder.ts';
import { PACKAGE_ROOT } from '../../../../server/base/files.ts';
import type { ReplayInfo } from '../../../../server/protocol/types.ts';
import { UNRANKED } from '../../../../server/service/ranking/unranked.ts';
import { CLIMB } from '../../../support/cli.ts';
import { describeOnBoth } from '../../../support/databases.ts';
import heir from '../../../support/heir.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../../../support/server.ts';
import { answerOf, type PlayOptions, play, putChunk, sendSession } from '../../../support/sessions.ts';

const TOKEN = 'operator-token-0123456789';

describeOnBoth('the library', (newDatabase) => {
  let server: TestServer;
  beforeAll(async () => {
    const games = [CLIMB, join(PACKAGE_ROOT, 'tests/support/heir.ts')];
    server = await startServer({ database: await newDatabase(), games, shipped: false, token: TOKEN });
    return server.close;
  });

  async function everyPage(path: string, secret?: string) {
    const replays: ReplayInfo[] = [];
    for (let cursor = ''; ; ) {
      const page = await server.json(`${path}&limit=2${cursor}`, { secret });
      replays.push(...page.replays);
      if (!page.next) return replays;
      cursor = `&cursor=${encodeURIComponent(page.next)}`;
    }
  }
  const idsAt = async (path: string, secret?: string) => (await everyPage(path, secret)).map(({ id }) => id);

  describe('owners', () => {
    test.each([
      ['a stranger', STRANGER, 403],
      ['a caller without a secret', '', 401],
    ])('%s cannot append, rename, publish or delete', async (_, secret, status) => {
      const session = play();
      const path = `/api/replays/${await sendSession(server, session, OWNER, 0, 1)}`;
      const before = await server.info(session.id, secret);
      const answers = [
        await putChunk(server, session, 0, secret),
        await putChunk(server, session, 1, secret),
        await answerOf(server.send(path, { method: 'PATCH', json: { title: 'mine now' }, secret })),
        await answerOf(server.send(path, { method: 'PATCH', json: { public: true }, secret })),
        await answerOf(server.send(path, { method: 'DELETE', secret })),
      ];
      expect(answers.map((answer) => answer.status)).toEqual(new Array(5).fill(status));
      expect(await server.info(session.id, secret)).toEqual({ ...before, editable: false, mine: false });
    });

    test('a deleted link is revived neither by the tab that was recording nor by a stranger', async () => {
      const session = play();
      await sendSession(server, session, OWNER, 0, 2);
      await server.send(`/api/replays/${session.id}`, { method: 'DELETE', secret: TOKEN });
      for (const answer of [await putChunk(server, session, 2), await putChunk(server, session, 0, STRANGER)]) {
        expect(answer).toMatchObject({ status: 410, code: 'deleted' });
      }
    });

    test('a replay uploaded without a secret belongs to nobody but the operator', async () => {
      const path = `/api/replays/${await server.upload(play().file)}`;
      expect((await server.send(path, { method: 'DELETE', secret: STRANGER })).status).toBe(403);
      expect((await server.send(path, { method: 'DELETE', secret: TOKEN })).status).toBe(204);
    });

    test('the owner renames, publishes, unlists and deletes', async () => {
      const id = await server.upload(play().file, OWNER);
      expect(await idsAt('/api/replays?scope=public')).not.toContain(id);
      expect(await server.edit(id, { title: " 50% '; drop table replays\u0000\n☃ ", public: true })).toMatchObject({
        title: "50% '; drop table replays ☃",
        mine: true,
      });
      expect(await idsAt('/api/replays?scope=public')).toContain(id);
      await server.edit(id, { public: false });
      expect(await idsAt('/api/replays?scope=public')).not.toContain(id);
      await expect(server.edit(id, { score: 99 })).rejects.toThrow('400');
      await expect(server.edit(id, { title: 'x'.repeat(121) })).rejects.toThrow('120');
      await server.send(`/api/replays/${id}`, { method: 'DELETE', secret: OWNER });
      for (const part of ['', '/file', '/tail?after=0', '/picture.png']) {
        expect(await answerOf(server.send(`/api/replays/${id}${part}`))).toMatchObject({
          status: 404,
          code: 'not_found',
        });
      }
    });

    test("a shared branch does not reveal its unlisted parent's link", async () => {
      const parent = play();
      const digest = digestOf(parent.replay);
      const parentId = await server.upload(parent.file, OWNER);
      const id = await server.upload(play({ from: { replay: parent.replay, tick: 90 } }).file, OWNER);
      expect((await server.info(id, STRANGER)).parent).toEqual({ digest, tick: 90, id: null });
      expect((await server.send(`/api/digests/${digest}`, { secret: STRANGER })).status).toBe(404);
      expect((await server.send(`/api/digests/${digest}`)).status).toBe(404);
      expect((await server.info(id, OWNER)).parent?.id).toBe(parentId);
      await server.edit(parentId, { public: true });
      expect((await server.info(id)).parent?.id).toBe(parentId);
    });
  });

  test('only the latest pictures are kept', async () => {
    const { pictures } = server.service.store;
    const ids = [
      await sendSession(server, play()),
      await sendSession(server, play()),
      await sendSession(server, play()),
    ];
    for (const [index, replay] of ids.entries())
      await pictures.put({ replay, drawn_from: 'x', drawn_at: index, png: Buffer.of(index) }, 2);
    expect(await Promise.all(ids.map((id) => pictures.get(id, 'x')))).toEqual([undefined, Buffer.of(1), Buffer.of(2)]);
  });

  test('listings filter, sort and page', async () => {
    const secret = 'a-collector-0123456789';
    const ids: string[] = [];
    for (const seconds of [3, 1, 5, 2, 4])
      ids.push((await server.settled(await server.upload(play({ game: heir, seconds }).file, secret))).id);
    const live = await sendSession(server, play({ unfinished: true }), secret);
    const mine = (query: string) => idsAt(`/api/replays?scope=mine&${query}`, secret);
    const best = [2, 4, 0, 3, 1].map((index) => ids[index]);
    expect(await mine('sort=oldest')).toEqual([...ids, live]);
    expect(await mine('game=heir')).toEqual(ids.toReversed());
    expect(await mine('sort=score&status=verified')).toEqual(best);
    expect(await mine('sort=length&game=heir')).toEqual(best);
    expect(await mine('status=recording')).toEqual([live]);
    expect(await idsAt('/api/replays?scope=all&sort=score', TOKEN)).toEqual(expect.arrayContaining([...ids, live]));
    for (const [query, status] of [
      ['scope=all', 403],
      ['cursor=1.5~1~x', 400],
      ['limit=9999', 400],
      ['game=%00', 400],
    ] as const) {
      expect((await server.send(`/api/replays?${query}`, { secret })).status).toBe(status);
    }
  });

  describe('ranking', () => {
    const playHeir = (options: PlayOptions = {}) => play({ game: heir, ...options });
    const board = () => idsAt('/api/games/heir/leaderboard?version=1');

    /** Publishes a run, and gives why it is not on the leaderboard, or null if it is. */
    async function enter(file: Uint8Array | string, secret = OWNER) {
      const { id } = await server.settled(await server.upload(file, secret));
      const { unranked } = await server.edit(id, { public: true }, secret);
      expect((await board()).includes(id)).toBe(unranked === null);
      return unranked;
    }

    test('the board holds verified public runs, the best first and of equals the earlier', async () => {
      const ids: string[] = [];
      for (const seconds of [20, 30, 20, 20, 25, 40])
        ids.push((await server.settled(await sendSession(server, playHeir({ seconds })))).id);
      for (const id of ids.slice(0, 5)) await server.edit(id, { public: true });
      expect(await board()).toEqual([1, 4, 0, 2, 3].map((index) => ids[index]));
      expect(await idsAt('/api/games/heir/leaderboard?version=2')).toEqual([]);
      expect((await server.send('/api/games/chess/leaderboard')).status).toBe(404);
    });

    test('bots, scripts, practice, commands and desyncs are unranked', async () => {
      expect(await enter(playHeir({ playedBy: { bot: 'random' } }).file)).toBe(UNRANKED.bot);
      expect(await enter('{"game":"heir","seed":1,"ticks":60,"playedBy":"person"}')).toBe(UNRANKED.script);
      expect(await enter(playHeir({ setup: { practice: true } }).file)).toBe(UNRANKED.setup);
      const cheat = Recorder.start(heir, { seed: 2 });
      cheat.tick([{}], [{ name: 'gift', args: [] }]);
      expect(await enter(cheat.flush()!)).toBe(UNRANKED.commands);
      expect(await enter(encodeReplay({ ...playHeir({ seconds: 1 }).replay, checkpoints: [1, 2] }))).toBe(
        UNRANKED.unverified,
      );
    });

    test('a copy does not rank, even if edited, finished before the original, or sent after its deletion', async () => {
      const original = playHeir({ seed: 30 });
      await sendSession(server, original, OWNER, 0, 2);
      expect(await enter(original.file, STRANGER)).toBe(UNRANKED.copy);
      expect(await enter(playHeir({ seed: 30, style: 1 }).file, `${STRANGER}-2`)).toBe(UNRANKED.copy);
      expect((await server.settled(await sendSession(server, original))).unranked).toBeNull();
      await server.send(`/api/replays/${original.id}`, { method: 'DELETE', secret: OWNER });
      expect(await enter(original.file, `${STRANGER}-3`)).toBe(UNRANKED.copy);
    });

    test('the owner resuming at the last tick stays ranked, once; any other take-over does not', async () => {
      const { replay, ...parent } = playHeir({ unfinished: true });
      await sendSession(server, parent);
      const from = (tick: number, style = 0) => playHeir({ from: { replay, tick }, style });
      expect(await enter(from(179).file)).toBe(UNRANKED.rewound);
      expect(await enter(from(180).file, STRANGER)).toBe(UNRANKED.takeOver);
      const resumed = from(180);
      expect(await enter(resumed.file)).toBeNull();
      expect(await enter(from(180, 5).file)).toBe(UNRANKED.rewound);
      expect(await enter(playHeir({ from: { replay: resumed.replay, tick: 360 } }).file)).toBeNull();
    });

    test("a resume with a rewritten past, or of a bot's run, is unranked", async () => {
      const [own, bots] = [playHeir({ seed: 31 }), playHeir({ playedBy: { bot: 'skilled' } })];
      for (const { file } of [own, bots]) await server.upload(file, OWNER);
      const parent = { digest: digestOf(own.replay), tick: 180 };
      expect(await enter(playHeir({ seed: 31, seconds: 5, style: 2, parent }).file)).toBe(UNRANKED.takeOver);
      expect(await enter(playHeir({ from: { replay: bots.replay, tick: 180 } }).file)).toBe(UNRANKED.takeOver);
    });

    test('ancestors must be verified runs, as the game derives them', async () => {
      const elder = playHeir();
      const ancestor = { replay: digestOf(elder.replay), score: elder.outcome.score };
      const heirOf = (...ancestors: object[]) => playHeir({ setup: { ancestors } }).file;
      expect(await enter(heirOf(ancestor))).toBe(UNRANKED.ancestors);
      await server.settled(await server.upload(elder.file, OWNER));
      expect(await enter(heirOf(ancestor))).toBeNull();
      expect(await enter(heirOf({ ...ancestor, score: 9999 }))).toBe(UNRANKED.ancestors);
      expect(await enter(heirOf({ score: 9999 }))).toBe(UNRANKED.ancestors);
    });

    test('forged ancestors cannot be laundered through a run that verifies', async () => {
      const forger = playHeir({ setup: { ancestors: [{ score: 9999 }] } });
      expect(await enter(forger.file)).toBe(UNRANKED.ancestors);
      const ancestors = [{ replay: digestOf(forger.replay), score: forger.outcome.score }];
      expect(await enter(playHeir({ setup: { ancestors } }).file)).toBe(UNRANKED.ancestors);
    });

    test('heirs that are verified before their ancestor arrives rank once it has, unless they lied', async () => {
      const claimOf = ({ replay, outcome }) => ({ replay: digestOf(replay), score: outcome.score });
      const elder = playHeir();
      const child = playHeir({ setup: { ancestors: [claimOf(elder)] } });
      const grandchild = playHeir({ setup: { ancestors: [claimOf(elder), claimOf(child)] } });
      const liar = playHeir({ setup: { ancestors: [{ ...claimOf(elder), score: 9999 }] } });
      const ids = await Promise.all([liar, grandchild, child].map(({ file }) => server.upload(file, OWNER)));
      const reasons = () => Promise.all(ids.map(async (id) => (await server.settled(id)).unranked));
      expect(await reasons()).toEqual(ids.map(() => UNRANKED.ancestors));
      await sendSession(server, elder);
      await expect.poll(reasons, { timeout: 60_000 }).toEqual([UNRANKED.ancestors, null, null]);
    });
  });
});
