import { beforeAll, describe } from 'vitest';
import { findPostgres, type Postgres, startPostgres } from './postgres.ts';

/** A suite with a private PostgreSQL. Without PostgreSQL it is left out, and the run says so. */
export function describeOnPostgres(name: string, suite: (postgres: () => Postgres) => void): void {
  const isInstalled = findPostgres() !== undefined;
  if (!isInstalled) process.stderr.write(`Left out, as PostgreSQL is not installed: "${name}"\n`);
  describe.runIf(isInstalled)(name, () => {
    let postgres: Postgres;
    beforeAll(async () => {
      postgres = await startPostgres();
      return postgres.close;
    });
    suite(() => postgres);
  });
}

/** The same suite on both databases. `newDatabase` gives the `database` option for an empty store. */
export function describeOnBoth(name: string, suite: (newDatabase: () => Promise<string | undefined>) => void): void {
  describe(`${name} on SQLite`, () => suite(async () => undefined));
  describeOnPostgres(`${name} on PostgreSQL`, (postgres) => suite(() => postgres().createDatabase()));
}
