import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Kysely, sql } from 'kysely';
import { expect, test } from 'vitest';
import { MIGRATIONS, type Migrations } from '../../../../server/service/store/migrate.ts';
import { openStore, type StoreOptions } from '../../../../server/service/store/store.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { describeOnBoth } from '../../../support/databases.ts';

const addTable = async (db: Kysely<unknown>) => void (await sql`create table later (id integer)`.execute(db));
const LATER = { ...MIGRATIONS, '999-later': addTable };

async function tablesOf(place: StoreOptions, migrations?: Migrations) {
  const { db, close } = await openStore(place, migrations);
  return (await db.introspection.getTables().finally(close)).map(({ name }) => name);
}

describeOnBoth('migrations', (newDatabase) => {
  test('one that fails leaves the store as it was', async () => {
    const place = { data: scratchFolder(), database: await newDatabase() };
    const before = await tablesOf(place);
    const twice = (db: Kysely<unknown>) => addTable(db).then(() => addTable(db));
    await expect(openStore(place, { ...MIGRATIONS, '999-later': twice })).rejects.toThrow('could not be upgraded');
    expect(await tablesOf(place)).toEqual(before);
  });

  test('a store from a newer release is refused', async () => {
    const place = { data: scratchFolder(), database: await newDatabase() };
    await tablesOf(place, LATER);
    await expect(openStore(place)).rejects.toThrow(/from a newer Retick: it has migration 999-later/);
  });
});

test('a store is backed up before a migration, and a newer one is left untouched', async () => {
  const data = scratchFolder();
  const before = await tablesOf({ data });
  expect(existsSync(join(data, 'backups'))).toBe(false);
  expect(await tablesOf({ data }, LATER)).toContain('later');
  expect(await tablesOf({ data: join(data, 'backups/before-999-later') })).toEqual(before);
  const bytes = readFileSync(join(data, 'store.sqlite'));
  await expect(openStore({ data })).rejects.toThrow('newer');
  expect(readFileSync(join(data, 'store.sqlite')).equals(bytes)).toBe(true);
});

test('commits wait for the disk', async () => {
  const { db, close } = await openStore({ data: scratchFolder() });
  expect((await sql`pragma fullfsync`.execute(db)).rows).toEqual([{ fullfsync: 1 }]);
  expect((await sql`pragma synchronous`.execute(db).finally(close)).rows).toEqual([{ synchronous: 2 }]);
});

test('a file that is no store gets one line, and is left as it was', async () => {
  const text = 'These are my notes. '.repeat(20);
  const data = scratchFolder({ 'store.sqlite': text });
  await expect(openStore({ data })).rejects.toThrow(/^Cannot open the store .*store.sqlite: file is not a database\.$/);
  expect(readFileSync(join(data, 'store.sqlite'), 'utf8')).toBe(text);
});
