import { chmodSync, copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openFile } from '../../../../server/service/store/binding.ts';
import { GroupCommit } from '../../../../server/service/store/group-commit.ts';
import { backUpSqlite } from '../../../../server/service/store/sqlite.ts';
import { openStore } from '../../../../server/service/store/store.ts';
import { CLIMB, scratchFolder } from '../../../support/cli.ts';
import { startServer } from '../../../support/server.ts';
import { answerOf, play, putChunk } from '../../../support/sessions.ts';

test('a disk that takes no writes is named as the cause, and the server is unhealthy until it does again', async () => {
  const server = await startServer({ games: [CLIMB], shipped: false });
  onTestFinished(server.close);
  const pragma = (setting: string) => sql.raw(`pragma ${setting}`).execute(server.service.store.db);
  const health = () => answerOf(server.send('/healthz'));
  const session = play();

  await pragma('query_only = on');
  const refusal = { status: 503, code: 'store_unwritable', message: expect.stringContaining('write to its disk') };
  expect([await putChunk(server, session, 0), await health(), await health()]).toEqual([refusal, refusal, refusal]);
  await pragma('query_only = off');
  expect(await health()).toEqual({ status: 200, ok: true });
  expect((await putChunk(server, session, 0)).status).toBe(200);

  await pragma('max_page_count = 1');
  const large = play({ seconds: 100 });
  let answer = { status: 201 };
  for (let tries = 0; tries < 200 && answer.status === 201; tries++) {
    answer = await answerOf(server.send('/api/replays', { body: large.file }));
  }
  expect([answer, await health()]).toMatchObject([{ status: 507 }, { status: 503, code: 'disk_full' }]);
  await pragma('max_page_count = 1000000');
  expect((await health()).status).toBe(200);
});

test('a write that fails leaves the others of its commit standing, and nothing of itself', async () => {
  const { db, close } = await openStore({ data: scratchFolder() });
  onTestFinished(close);
  const commits = new GroupCommit(db);
  const writes = [...'abcde'].map((id) =>
    commits.write(id, async (db) => {
      await db.insertInto('deleted').values({ id }).execute();
      if (id === 'c') await db.insertInto('deleted').values({ id }).execute();
      return true;
    }),
  );
  const failed = (await Promise.allSettled(writes)).map(({ status }) => status === 'rejected');
  expect(failed).toEqual([false, false, true, false, false]);
  expect(await db.selectFrom('deleted').selectAll().execute()).toEqual([...'abde'].map((id) => ({ id })));
});

test('an empty file is not taken for a new store, unless its creation was interrupted', async () => {
  const data = scratchFolder({ 'store.sqlite': '', 'store.sqlite-wal': 'commits' });
  const message = /store.sqlite holds no store.*Restore it from a backup, or delete it/;
  await expect(openStore({ data })).rejects.toThrow(message);
  await expect(backUpSqlite(data, scratchFolder())).rejects.toThrow(message);
  expect(readFileSync(join(data, 'store.sqlite-wal'), 'utf8')).toBe('commits');

  const foreign = scratchFolder();
  openFile(join(foreign, 'store.sqlite')).exec('create table notes (text)').close();
  await expect(openStore({ data: foreign })).rejects.toThrow(message);

  const interrupted = scratchFolder({ 'store.sqlite': '', 'store.sqlite-new': '' });
  await (await openStore({ data: interrupted })).close();
  expect(readdirSync(interrupted)).toEqual(['store.sqlite']);
});

// Windows has neither folder modes nor user ids.
test.runIf(process.geteuid).each([
  ['closed', []],
  ['left by a crash', ['store.sqlite-wal']],
])('a read-only store that was %s is backed up whole', async (_, beside) => {
  const [live, frozen, destination] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const { db, close } = await openStore({ data: live });
  await db.insertInto('deleted').values({ id: 'latest' }).execute();
  if (beside.length === 0) await close();
  const names = ['store.sqlite', ...beside];
  for (const name of names) {
    copyFileSync(join(live, name), join(frozen, name));
    chmodSync(join(frozen, name), 0o444);
  }
  await close();
  chmodSync(frozen, 0o555);
  chmodSync(destination, 0o777);
  // Root may write anywhere.
  const user = process.geteuid();
  process.seteuid(user || 65_534);
  const copy = await backUpSqlite(frozen, destination).finally(() => {
    process.seteuid(user);
    chmodSync(frozen, 0o755);
  });
  expect([readdirSync(frozen), readdirSync(destination)]).toEqual([names, ['store.sqlite']]);
  const restored = openFile(copy);
  onTestFinished(() => void restored.close());
  expect(restored.prepare('select id from deleted').all()).toEqual([{ id: 'latest' }]);
});
