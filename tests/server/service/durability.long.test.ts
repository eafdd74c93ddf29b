import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../../engine/numbers/random.ts';
import { decodeReplay } from '../../../engine/replay/decode.ts';
import { CLIMB, retick, scratchFolder } from '../../support/cli.ts';
import { OWNER, spawnServer, startServer } from '../../support/server.ts';
import { play, putChunk, sendSession } from '../../support/sessions.ts';

async function serve(data: string, ...more: string[]) {
  const server = await spawnServer(['--data', data, '--game', CLIMB, ...more]);
  onTestFinished(async () => void (await server.stop('SIGKILL')));
  return server;
}

test('SIGKILL at random moments under load loses no acknowledged chunk', { timeout: 360_000 }, async () => {
  const data = scratchFolder();
  const random = createRandom(7);
  const sessions = Array.from({ length: 24 }, (_, index) => ({ ...play({ seconds: 4 + index }), acknowledged: 0 }));
  let server = await serve(data);
  for (let kill = 0; kill < 3; kill++) {
    let untilKill = random.int(30, 100);
    const record = async (session: (typeof sessions)[number]) => {
      while (session.acknowledged < session.chunks.length) {
        const answer = await putChunk(server, session, session.acknowledged).catch(() => undefined);
        if (!answer) return;
        expect(answer.status).toBe(200);
        session.acknowledged++;
        if (--untilKill === 0) server.child.kill('SIGKILL');
      }
    };
    await Promise.all(sessions.map(record));
    expect(server.child.killed).toBe(true);
    await server.stop('SIGKILL');
    server = await serve(data);
    for (const { id, chunks, acknowledged } of sessions.filter((session) => session.acknowledged > 0)) {
      const sent = decodeReplay(Buffer.concat(chunks.slice(0, acknowledged))).replay;
      const kept = decodeReplay(await server.file(id)).replay;
      expect(kept.checkpoints.slice(0, sent.checkpoints.length)).toEqual(sent.checkpoints);
      if (sent.ending) expect(kept).toEqual(sent);
    }
  }
  await Promise.all(sessions.map((session) => sendSession(server, session, OWNER, session.acknowledged)));
  for (const { id, outcome } of sessions)
    expect(await server.settled(id)).toMatchObject({ status: 'verified', outcome });
});

test('SIGTERM answers the request in hand and exits cleanly; the log is JSON without links or secrets', async () => {
  const data = scratchFolder();
  const server = await serve(data, '--log-level', 'debug');
  const { id, file, replay } = play();
  const headers = {
    authorization: `Bearer ${OWNER}`,
    'content-type': 'application/octet-stream',
    expect: '100-continue',
  };
  const slow = request(`${server.url}/api/replays/${id}/chunks/0`, { method: 'PUT', headers });
  await once(slow, 'continue');
  const stopped = server.stop('SIGTERM');
  await expect
    .poll(
      () =>
        server.send('/healthz').then(
          () => 'open',
          () => 'closed',
        ),
      { timeout: 8000 },
    )
    .toBe('closed');
  const [response] = await once(slow.end(file), 'response');
  expect([response.resume().statusCode, await stopped]).toEqual([200, 0]);

  const lines = server
    .stderr()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ method: 'PUT', route: '/api/replays/:id/chunks/:number', status: 200 }),
  );
  expect(server.stderr()).not.toMatch(new RegExp(`${id}|${OWNER}`));
  const again = await startServer({ data, shipped: false });
  expect(await again.settled(id).finally(again.close)).toMatchObject({ status: 'verified', ticks: replay.ticks });
});

test('a backup taken under load holds what was acknowledged, and its cartridges', async () => {
  const folder = scratchFolder();
  const server = await startServer({ games: [CLIMB], shipped: false });
  onTestFinished(server.close);
  const session = play({ seconds: 20 });
  await sendSession(server, session, OWNER, 0, 10);
  const backup = retick(folder, ['backup', 'copy', '--data', server.data]);
  for (let done = false; !done; ) {
    await sendSession(server, play());
    done = await Promise.race([
      backup.then(() => true),
      new Promise<false>((resolve) => setTimeout(resolve, 50, false)),
    ]);
  }
  expect(await backup).toMatchObject({ status: 0, stderr: '' });
  expect(await retick(folder, ['backup', 'copy', '--data', server.data])).toMatchObject({
    status: 2,
    stderr: 'retick: copy already holds a store. Name a new folder.\n',
  });
  const restored = await startServer({ data: join(folder, 'copy'), shipped: false });
  await sendSession(restored, session, OWNER, 10);
  expect(await restored.settled(session.id).finally(restored.close)).toMatchObject({
    status: 'verified',
    outcome: session.outcome,
  });
});
