import fc from 'fast-check';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../../../engine/base/limits.ts';
import { appendChunks, decodeReplay } from '../../../../engine/replay/decode.ts';
import { encodeFrom, encodeReplay } from '../../../../engine/replay/encode.ts';
import { stringifyReplay } from '../../../../engine/replay/json.ts';
import { Recorder } from '../../../../engine/run/recorder.ts';
import { ApiClient } from '../../../../server/protocol/client.ts';
import { newId } from '../../../../server/protocol/ids.ts';
import { CLIMB } from '../../../support/cli.ts';
import climb from '../../../support/climb.ts';
import { describeOnBoth } from '../../../support/databases.ts';
import { OWNER, startServer, type TestServer } from '../../../support/server.ts';
import { answerOf, play, putChunk, sendSession } from '../../../support/sessions.ts';

describeOnBoth('recording', (newDatabase) => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer({ database: await newDatabase(), games: [CLIMB], shipped: false });
    return server.close;
  });
  const stored = async (id: string) => decodeReplay(await server.file(id)).replay;
  const tail = (id: string, after: number) => server.send(`/api/replays/${id}/tail?after=${after}`);

  test('chunks sent in bulk are stored as if sent one by one, however two senders group and repeat them', async () => {
    const session = play({ seconds: 60 });
    const { id, chunks } = session;
    const client = new ApiClient({ origin: server.url, secret: OWNER });
    const send = (first: number, end?: number) => client.putChunks(id, first, chunks.slice(first, end));
    await expect(send(3, 9)).rejects.toMatchObject({ code: 'chunk_gap', details: { nextChunk: 0 } });
    expect(await send(0, 10)).toEqual({ nextChunk: 10, ticks: 600 });
    expect(await putChunk(server, session, 4)).toMatchObject({ status: 200, nextChunk: 10 });
    await expect(client.putChunks(id, 8, [chunks[8], chunks[10]])).rejects.toMatchObject({ code: 'chunk_conflict' });
    const short = { method: 'PUT', body: chunks[10], secret: OWNER };
    expect(await answerOf(server.send(`/api/replays/${id}/chunks/10?sizes=5,5`, short))).toMatchObject({ status: 400 });
    await Promise.all([send(5), send(10, 40), send(0)]);
    expect(await server.settled(id)).toMatchObject({ status: 'verified', ticks: 3600 });
    expect(await send(0)).toEqual({ nextChunk: 61, ticks: 3600 });
    expect(await stored(id)).toEqual(session.replay);
  });

  test('a session is live only while its chunks keep coming', async () => {
    const session = play();
    await putChunk(server, session, 0);
    const now = Date.now();
    const clock = vi.spyOn(Date, 'now').mockReturnValue(now + 5000);
    onTestFinished(() => clock.mockRestore());
    expect(await server.info(session.id)).toMatchObject({ status: 'recording', live: false });
    await putChunk(server, session, 1);
    expect(await server.info(session.id)).toMatchObject({ status: 'recording', live: true });
  });

  test('a session is a replay from its first chunk, and is verified and packed when it ends', async () => {
    const session = play({ seconds: 30 });
    expect(await putChunk(server, session, 0)).toEqual({ status: 200, nextChunk: 1, ticks: 60 });
    expect(await server.info(session.id)).toMatchObject({
      status: 'recording',
      finished: false,
      ticks: 60,
      outcome: null,
    });
    await sendSession(server, session, OWNER, 1);
    expect(await server.settled(session.id)).toMatchObject({
      status: 'verified',
      finished: true,
      ticks: 1800,
      outcome: session.outcome,
    });
    expect(await server.file(session.id)).toEqual(encodeReplay(session.replay));
  });

  test('chunks that are repeated, reordered and sent at once give the same replay', async () => {
    const bursts = fc.array(fc.array(fc.nat(5), { minLength: 1, maxLength: 5 }), { maxLength: 8 });
    const property = fc.asyncProperty(bursts, async (order) => {
      const session = play({ seconds: 5 });
      for (const burst of order) {
        for (const answer of await Promise.all(burst.map((number) => putChunk(server, session, number)))) {
          if (answer.status !== 200)
            expect(answer).toMatchObject({ status: 409, code: 'chunk_gap', nextChunk: expect.any(Number) });
        }
      }
      expect(await stored(await sendSession(server, session))).toEqual(session.replay);
    });
    await fc.assert(property, { seed: 7, numRuns: 12 });
  });

  test('other bytes under a taken number get 409, before and after packing', async () => {
    const session = play({ seed: 5 });
    const rival = { ...play({ seed: 5, style: 3 }), id: session.id };
    await sendSession(server, session, OWNER, 0, 2);
    expect(await putChunk(server, rival, 1)).toMatchObject({ status: 409, code: 'chunk_conflict' });
    await server.settled(await sendSession(server, session));
    for (const number of [0, 1, 2]) {
      expect(await putChunk(server, rival, number)).toMatchObject({ status: 409, code: 'chunk_conflict' });
      expect(await putChunk(server, session, number)).toEqual({ status: 200, nextChunk: 4, ticks: 180 });
    }
    const longer = { ...play({ seed: 5, seconds: 5 }), id: session.id };
    expect(await putChunk(server, longer, 4)).toMatchObject({ status: 409, code: 'session_sealed' });
  });

  test('of two tabs that race for one number, one wins', async () => {
    const session = play({ seed: 6 });
    const rival = { ...play({ seed: 6, style: 3 }), id: session.id };
    await putChunk(server, session, 0);
    const answers = await Promise.all([putChunk(server, session, 1), putChunk(server, rival, 1)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  });

  test('a server that lacks earlier chunks says where to resend from', async () => {
    expect(await putChunk(server, play(), 2)).toMatchObject({ status: 409, code: 'chunk_gap', nextChunk: 0 });
  });

  test('a damaged, empty or misplaced chunk is refused, and the session goes on', async () => {
    const session = play();
    const [first, second, third] = session.chunks as [Uint8Array, Uint8Array, Uint8Array];
    await putChunk(server, session, 0);
    for (const bad of [
      second.map((byte, index) => (index === 9 ? byte ^ 1 : byte)),
      second.subarray(0, -1),
      third,
      first,
      new Uint8Array(),
    ]) {
      expect(await putChunk(server, { id: session.id, chunks: [first, bad] }, 1)).toMatchObject({ status: 400 });
    }
    expect(await stored(await sendSession(server, session))).toEqual(session.replay);
  });

  test('a spectator who joins late follows to the ending', async () => {
    const session = play({ seconds: 14 });
    await sendSession(server, session, OWNER, 0, 2);
    const watched = await stored(session.id);
    expect((await tail(session.id, watched.ticks)).status).toBe(204);
    for (const [first, end] of [
      [2, 3],
      [3, 13],
      [13, 14],
      [14, 15],
    ]) {
      await sendSession(server, session, OWNER, first, end);
      appendChunks(watched, new Uint8Array(await (await tail(session.id, watched.ticks)).arrayBuffer()));
    }
    expect(watched).toEqual(session.replay);
  });

  test('a spectator who stopped within a second catches up after packing', async () => {
    const recorder = Recorder.start(climb, { seed: 8 });
    const chunks = [45, 100, 17].map((ticks, index) => {
      for (let tick = 0; tick < ticks; tick++) recorder.tick([{ up: tick % 7 < 3 }]);
      if (index === 2) recorder.quit();
      return recorder.flush()!;
    });
    const { id } = await server.settled(await sendSession(server, { id: newId(), chunks }));
    const watched = decodeReplay(chunks[0]!).replay;
    appendChunks(watched, new Uint8Array(await (await tail(id, 45)).arrayBuffer()));
    expect(watched).toEqual(recorder.replay);
  });

  test('a silent session becomes a verified, unfinished replay, and later chunks reopen it', async () => {
    const quick = await startServer({
      database: await newDatabase(),
      games: [CLIMB],
      shipped: false,
      silenceMilliseconds: 600,
    });
    onTestFinished(quick.close);
    const session = play({ seconds: 6 });
    await sendSession(quick, session, OWNER, 0, 2);
    const verified = (ticks: number) =>
      expect
        .poll(() => quick.info(session.id), { timeout: 100_000 })
        .toMatchObject({ status: 'verified', ticks, finished: ticks === 360 });
    await verified(120);
    await sendSession(quick, session, OWNER, 2, 4);
    await verified(240);
    await sendSession(quick, session, OWNER, 4);
    await verified(360);
    expect((await quick.info(session.id)).outcome).toEqual(session.outcome);
  });

  test('a session that reaches a limit is sealed, says so, and keeps what it had', async () => {
    const session = play({ seconds: 2, unfinished: true });
    await sendSession(server, session);
    const endless = {
      ...session.replay,
      ticks: LIMITS.ticks + 60,
      checkpoints: new Array(LIMITS.ticks / 60 + 2).fill(0),
    };
    session.chunks.push(encodeFrom(endless, 120));
    const refusal = {
      status: 409,
      code: 'session_sealed',
      message: expect.stringMatching(/sealed at tick 120.*limit is 5184000/),
    };
    expect(await putChunk(server, session, 2)).toMatchObject(refusal);
    expect(await putChunk(server, session, 2)).toMatchObject(refusal);
    expect(await server.settled(session.id)).toMatchObject({
      status: 'verified',
      ticks: 120,
      problem: refusal.message,
    });
  });

  test('an upload in either form comes back as the same file', async () => {
    const { replay, outcome } = play();
    const saved = `\uFEFF${stringifyReplay(replay).replaceAll('\n', '\r\n')}`;
    for (const [body, type] of [
      [encodeReplay(replay), 'application/octet-stream'],
      [saved, 'application/json'],
      [saved, 'application/x-www-form-urlencoded'],
    ] as const) {
      const { status, id, url } = await answerOf(
        server.send('/api/replays', { body, headers: { 'content-type': type } }),
      );
      expect([status, url]).toEqual([201, `${server.url}/r/${id}`]);
      expect(await server.file(id)).toEqual(encodeReplay(replay));
      expect(await server.settled(id)).toMatchObject({ status: 'verified', outcome });
    }
  });

  test('a file cut short plays to its last whole chunk, and says so', async () => {
    const { chunks } = play();
    const id = await server.upload(Buffer.concat([chunks[0]!, chunks[1]!, chunks[2]!.subarray(0, 9)]));
    expect(await server.settled(id)).toMatchObject({
      status: 'verified',
      ticks: 120,
      finished: false,
      problem: expect.stringContaining('cut short'),
    });
  });

  test('a desync is kept, marked, and shows the last good tick', async () => {
    const { replay } = play();
    replay.checkpoints[2] = 1;
    const info = await server.settled(await server.upload(encodeReplay(replay)));
    expect(info).toMatchObject({
      status: 'desynced',
      desync: { tick: 120, lastGoodTick: 60 },
      unranked: 'It did not verify.',
    });
  });

  test('the length is the simulated one, whatever the file claims', async () => {
    const script = { game: 'climb', seed: 1, ticks: 9000, inputs: [{ tick: 1, held: ['up'] }] };
    const honest = await server.settled(await server.upload(JSON.stringify(script)));
    const replay = await stored(honest.id);
    const padded = {
      ...replay,
      ticks: 6000,
      checkpoints: Array.from({ length: 101 }, (_, index) => replay.checkpoints[index] ?? 0),
    };
    expect(await server.settled(await server.upload(encodeReplay(padded)))).toMatchObject({
      status: 'desynced',
      ticks: honest.ticks,
    });
    expect(honest.ticks).toBeLessThan(5002);
  });

  test.each([
    ['nothing', '', 400, /empty/],
    ['a foreign file', 'GIF89a', 400, /not a Retick replay/],
    ['broken JSON', '{"game": "climb",\n "seed" 7}', 400, /line 2/],
    ['a billion ticks', '{"game":"climb","seed":1,"ticks":1000000000}', 413, /limit is 5184000/],
    [
      'deep nesting',
      `{"game":"climb","seed":1,"ticks":1,"setup":${'{"a":'.repeat(5000)}1${'}'.repeat(5001)}`,
      413,
      /32/,
    ],
    ['an unknown game', '{"game":"chess","seed":1,"ticks":1}', 400, /no game "chess"/],
    ['an unknown version', '{"game":"climb","version":4,"seed":1,"ticks":1}', 400, /rules 4; this installation has 1/],
    ['an unknown button', '{"game":"climb","seed":1,"ticks":9,"inputs":[{"tick":1,"held":["jump"]}]}', 400, /jump/],
    ['a newer format', '{"format":99,"game":"climb","seed":1,"ticks":1}', 400, /Upgrade Retick/],
  ])('an upload of %s is refused with its cause', async (_, body, status, message) => {
    expect(await answerOf(server.send('/api/replays', { body }))).toEqual({
      status,
      code: expect.any(String),
      message: expect.stringMatching(message),
    });
  });
});
