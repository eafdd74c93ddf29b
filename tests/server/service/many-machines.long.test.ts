import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { appendChunks, decodeReplay } from '../../../engine/replay/decode.ts';
import type { ServerOptions } from '../../../server/service/http/listen.ts';
import { CLIMB, retick, scratchFolder, writeFiles } from '../../support/cli.ts';
import climb from '../../support/climb.ts';
import { describeOnPostgres } from '../../support/databases.ts';
import { PASSWORD, query } from '../../support/postgres.ts';
import { OWNER, spawnRetick, startServer } from '../../support/server.ts';
import { play, putChunk, sendSession } from '../../support/sessions.ts';

const PATIENCE = { timeout: 100_000, interval: 100 };

/** Plays as climb does. But while the file named by TRAP is there, it leaves word of its worker and waits. */
const TRAPPED = `import climb from ${JSON.stringify(CLIMB)};
import { defineGame } from 'retick';
const { id, version, init, outcome } = climb;
export default defineGame({ id, version, input: { buttons: ['up', 'down'] }, init, outcome, tick(world, context) {
  const { env, ppid, getBuiltinModule } = globalThis.process;
  if (context.tick === 100 && env.TRAP && getBuiltinModule('fs').existsSync(env.TRAP)) {
    getBuiltinModule('fs').writeFileSync(env.TRAP + ppid, '');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
  climb.tick(world, context);
} });`;

async function serve(options: Partial<ServerOptions>) {
  const server = await startServer({ games: [CLIMB], shipped: false, ...options });
  onTestFinished(server.close);
  return server;
}

describeOnPostgres('many machines', (postgres) => {
  test('two servers and two workers share sessions, and outlive a killed worker and a crashed database', {
    timeout: 360_000,
  }, async () => {
    const database = await postgres().createDatabase();
    const folder = scratchFolder({ 'game.ts': TRAPPED });
    const trap = join(folder, 'trap');
    const work = async () => {
      const worker = await spawnRetick(['worker', '--database', database, '--threads', '1'], { TRAP: trap });
      onTestFinished(async () => void (await worker.stop('SIGKILL')));
      return worker;
    };
    const options = { database, games: [folder], threads: 0 };
    const [one, two, ...workers] = await Promise.all([serve(options), serve(options), work(), work()]);
    const verdicts = () => workers.flatMap((worker) => worker.stderr().match(/replay checked/g) ?? []).length;

    const live = play({ game: climb });
    await sendSession(one, live, OWNER, 0, 1);
    const watched = decodeReplay(await two.file(live.id)).replay;
    for (const number of [1, 2, 3]) {
      await Promise.all([putChunk(one, live, number), putChunk(two, live, number)]);
      appendChunks(
        watched,
        new Uint8Array(await (await two.send(`/api/replays/${live.id}/tail?after=${watched.ticks}`)).arrayBuffer()),
      );
    }
    expect(watched).toEqual(live.replay);
    expect(await two.settled(live.id)).toMatchObject({ status: 'verified', outcome: live.outcome });

    writeFiles(folder, { trap: '' });
    const interrupted = play();
    const id = await one.upload(interrupted.file);
    const caught = () => workers.find(({ child }) => existsSync(trap + child.pid));
    await expect.poll(caught, PATIENCE).toBeDefined();
    await caught()!.stop('SIGKILL');
    rmSync(trap);
    // As if the dead worker's time had run out.
    await query(database, "update pgboss.job set started_on = now() - interval '1 hour' where state = 'active'");
    expect(await two.settled(id)).toMatchObject({ status: 'verified', outcome: interrupted.outcome });

    const spanning = play();
    await sendSession(one, spanning, OWNER, 0, 2);
    await postgres().crash();
    expect(await putChunk(one, spanning, 2)).toMatchObject({ status: 503, code: 'store_unavailable' });
    expect((await two.send('/healthz')).status).toBe(503);
    const refused = await retick(folder, ['worker', '--database', database]);
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(
        /^retick: Cannot use the database postgres:\/\/127.0.0.1:\d+\/test_\d+: .*ECONNREFUSED.*\n$/,
      ),
    });
    await postgres().start();
    expect(await one.settled(await sendSession(two, spanning, OWNER, 2))).toMatchObject({
      status: 'verified',
      outcome: spanning.outcome,
    });

    expect(await workers.find((worker) => worker !== caught())!.stop()).toBe(0);
    expect(verdicts()).toBe(3);
    expect([refused.stderr, ...workers.map((worker) => worker.stderr())].join()).not.toContain(PASSWORD);
  });

  test('copy-store moves a SQLite store with every link, owner and ranking intact', async () => {
    const database = await postgres().createDatabase();
    const small = await serve({});
    const [finished, live] = [play({ seed: 4_294_967_295 }), play()];
    await small.settled(await sendSession(small, finished));
    await small.edit(finished.id, { title: 'Best ☃', public: true });
    await sendSession(small, live, OWNER, 0, 2);
    const copy = () => retick(small.data, ['copy-store', '--data', '.', '--database', database]);
    expect(await copy()).toMatchObject({
      status: 0,
      stdout: 'Copied 2 replays and 1 cartridge. Every link stays the same.\n',
    });
    expect(await copy()).toMatchObject({ status: 2, stderr: expect.stringContaining('already holds replays') });

    const large = await serve({ database, games: [] });
    for (const path of ['/api/replays?scope=mine', '/api/games/climb/leaderboard']) {
      expect(await large.json(path, { secret: OWNER })).toEqual(await small.json(path, { secret: OWNER }));
    }
    expect(await large.file(finished.id)).toEqual(await small.file(finished.id));
    expect(await large.settled(await sendSession(large, live))).toMatchObject({
      status: 'verified',
      outcome: live.outcome,
    });
    expect((await large.settled(await large.upload(finished.file))).unranked).toContain('copy');
  });
});
