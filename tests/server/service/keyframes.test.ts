import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { defineGame, encodeReplay, Timeline } from '../../../engine/index.ts';
import { Playback, parseKeyframe, Recorder } from '../../../engine/run/index.ts';
import { newId } from '../../../server/protocol/ids.ts';
import type { ServerOptions } from '../../../server/service/http/listen.ts';
import { CLIMB, scratchFolder } from '../../support/cli.ts';
import climb from '../../support/climb.ts';
import { describeOnBoth } from '../../support/databases.ts';
import { until } from '../../support/rooms.ts';
import { OWNER, startServer, type TestServer } from '../../support/server.ts';
import { play, sendSession } from '../../support/sessions.ts';

async function serve(options: Partial<ServerOptions> = {}) {
  const server = await startServer({ games: [CLIMB], shipped: false, ...options });
  onTestFinished(server.close);
  return server;
}

/** Climb, with more code at the start of each tick. */
function climbWith(code: string, top = '') {
  const source = `import climb from ${JSON.stringify(CLIMB)};
    import { defineGame } from 'retick';
    ${top}
    export default defineGame({ ...climb, tick(world, context) { ${code}; climb.tick(world, context); } });`;
  return [join(scratchFolder({ 'game.ts': source }), 'game.ts')];
}

async function keyframeOf(server: TestServer, id: string, tick?: number) {
  const query = tick === undefined ? '' : `?until=${tick}`;
  return parseKeyframe(await (await server.send(`/api/replays/${id}/keyframe${query}`)).text());
}

async function storedTicks({ service }: TestServer, id: string) {
  const rows = service.store.db.selectFrom('keyframes').select('tick').where('replay', '=', id).orderBy('tick');
  return (await rows.execute()).map(({ tick }) => tick);
}

/** Sends all but the ending, and waits for each keyframe as a live game would. */
async function sendLive(server: TestServer, session: ReturnType<typeof play>) {
  for (let first = 0; first < session.chunks.length - 1; first += 20) {
    const end = Math.min(first + 20, session.chunks.length - 1);
    await sendSession(server, session, OWNER, first, end);
    if (end % 20 === 0)
      await until(async () => (await storedTicks(server, session.id)).some((t) => t === end * 60 || t < 0));
  }
}

describeOnBoth('stored keyframes', (newDatabase) => {
  test('a live run is verified as it comes, so its verdict plays only the last seconds', async () => {
    const trap = join(scratchFolder(), 'trap');
    const isSet = `globalThis.process.getBuiltinModule('fs').existsSync(${JSON.stringify(trap)})`;
    const games = climbWith(`if (context.tick === 5000 && ${isSet}) throw new Error('played again')`);
    const server = await serve({ games, database: await newDatabase() });
    const session = play({ seconds: 125 });
    await sendLive(server, session);
    expect(await storedTicks(server, session.id)).toEqual([1200, 2400, 3600, 4800, 6000, 7200]);
    expect((await server.info(session.id)).status).toBe('recording');

    writeFileSync(trap, '');
    await sendSession(server, session, OWNER, 125);
    expect(await server.settled(session.id)).toMatchObject({
      status: 'verified',
      ticks: 7500,
      outcome: session.outcome,
    });
    expect((await server.settled(await server.upload(session.file))).problem).toContain('played again');
  });

  test('each goes on as the run does, and lost or damaged ones are made again', async () => {
    const server = await serve({ database: await newDatabase() });
    const { db } = server.service.store;
    const { replay, file } = play({ seconds: 90 });
    const id = await server.upload(file);
    await server.settled(id);
    const found = await Promise.all([1199, 1200, 4799, undefined].map((tick) => keyframeOf(server, id, tick)));
    expect(found.map((saved) => saved?.tick)).toEqual([undefined, 1200, 3600, 4800]);
    const { simulation } = Playback.resume(climb, replay, found[2]);
    expect(simulation.snapshot()).toEqual(new Timeline(climb, replay).seek(3600));

    for (const harm of [
      db.updateTable('keyframes').set({ bytes: Buffer.from('rubbish') }),
      db.deleteFrom('keyframes'),
    ]) {
      await harm.execute();
      expect(await keyframeOf(server, id)).toBeUndefined();
      expect(await until(() => keyframeOf(server, id))).toEqual(found[3]);
    }
    await server.service.store.replays.delete(id, { keepResult: false });
    expect(await storedTicks(server, id)).toEqual([]);
  });

  test('the cache keeps to its bound, and what was written first goes first', async () => {
    const server = await serve({ database: await newDatabase() });
    const { keyframes, replays } = server.service.store;
    const ids = [await server.upload(play().file), await server.upload(play().file)];
    const made = { keyframes: [1, 2, 3].map((tick) => ({ tick, bytes: new Uint8Array(800) })), isDeadEnd: false };
    for (const id of ids) await keyframes.put((await replays.get(id))!, made, 4000);
    expect(await Promise.all(ids.map((id) => storedTicks(server, id)))).toEqual([[3], [1, 2, 3]]);
  });
});

test("a live run's verdict is the same when its keyframes are damaged or swapped", async () => {
  const server = await serve();
  const { db } = server.service.store;
  const sessions = [play({ seconds: 35 }), play({ seconds: 35 })];
  for (const session of sessions) await sendLive(server, session);
  const { bytes, checksum } = await db
    .selectFrom('keyframes')
    .selectAll()
    .where('replay', '=', sessions[0].id)
    .executeTakeFirstOrThrow();
  await db.updateTable('keyframes').set({ bytes, checksum }).where('replay', '=', sessions[1].id).execute();
  await db
    .updateTable('keyframes')
    .set({ bytes: bytes.subarray(1) })
    .where('replay', '=', sessions[0].id)
    .execute();
  for (const session of sessions) {
    await sendSession(server, session);
    expect(await server.settled(session.id)).toMatchObject({ status: 'verified', outcome: session.outcome });
  }
});

test.each([
  ['a desync', 'if (context.tick === 2000) world.coins++', '', 'desynced'],
  ['a fault', "if (context.tick === 2000) throw new Error('no floor')", '', 'failed'],
  [
    'a flaw of one tick',
    'if (context.tick === 2000) world.odd = Array(2).fill({}); else delete world.odd',
    '',
    'failed',
  ],
  ['module state', 'if (++calls !== context.tick) world.coins++', 'let calls = 0;', 'verified'],
])('with %s, a live run gets the verdict of its uploaded file', async (_, code, top, expected) => {
  const server = await serve({ games: climbWith(code, top) });
  const session = play({ seconds: 65 });
  await sendLive(server, session);
  await sendSession(server, session, OWNER, 65);
  const { status, ticks, outcome, desync, problem } = await server.settled(await server.upload(session.file));
  expect(status).toBe(expected);
  expect(await server.settled(session.id)).toMatchObject({ status, ticks, outcome, desync, problem });
  expect((await keyframeOf(server, session.id))?.tick).toBe(top ? undefined : 1200);
});

test('chunks may end within a second, and a run may end on its recorded fault', async () => {
  const code = "if (context.tick === 5500) throw new Error('no floor')";
  const server = await serve({ games: climbWith(code) });
  const game = defineGame({
    ...climb,
    tick(world, context) {
      if (context.tick === 5500) throw new Error('no floor');
      climb.tick(world, context);
    },
  });
  const recorder = Recorder.start(game, { seed: 1, mode: 'fast' });
  const session = { id: newId(), chunks: [] as Uint8Array[] };
  expect(() => {
    for (;;) {
      recorder.tick([{ up: recorder.ticks % 50 < 20 }]);
      if (recorder.ticks % 47 === 0) session.chunks.push(recorder.flush()!);
    }
  }).toThrow('no floor');
  for (const [number] of session.chunks.entries()) {
    await sendSession(server, session, OWNER, number, number + 1);
    const count = Math.floor((await server.info(session.id)).ticks / 1200);
    await until(async () => (await storedTicks(server, session.id)).length === count);
  }
  expect(await storedTicks(server, session.id)).toEqual([1200, 2400, 3600, 4800]);
  session.chunks.push(recorder.flush()!);
  await sendSession(server, session, OWNER, session.chunks.length - 1);
  expect(await server.settled(session.id)).toMatchObject({ status: 'failed', ticks: 5499 });
  await expect.poll(() => server.file(session.id)).toEqual(encodeReplay(recorder.replay));
});

test('a run that fits only if module state is reset at each keyframe does not verify', async () => {
  const code = 'if (context.tick % 1200 === 900 && !isUsed) { world.coins += 100; isUsed = true; }';
  const server = await serve({ games: climbWith(code, 'let isUsed = false;') });
  const game = defineGame({
    ...climb,
    tick(world, context) {
      if (context.tick % 1200 === 900) world.coins += 100;
      climb.tick(world, context);
    },
  });
  const session = play({ game, seconds: 65 });
  await sendLive(server, session);
  await sendSession(server, session, OWNER, 65);
  expect(await server.settled(session.id)).toMatchObject({ status: 'desynced', desync: { tick: 2100 } });
});
