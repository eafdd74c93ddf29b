import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../../server/base/files.ts';
import type { ReplayInfo } from '../../../../server/protocol/types.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { OWNER, startServer } from '../../../support/server.ts';

// Written by the first release, and never written again: a packed public run, its branch, a desync and a live session.
const FIXTURE = join(PACKAGE_ROOT, 'tests/fixtures/released/store-1');

test('a store from the first release opens whole, and its replays run on the cartridge inside it', async () => {
  const expected: { info: ReplayInfo; fileSha256: string }[] = JSON.parse(
    readFileSync(join(FIXTURE, 'replays.json'), 'utf8'),
  );
  const data = scratchFolder({ 'store.sqlite': readFileSync(join(FIXTURE, 'store.sqlite')) });
  const server = await startServer({ data, shipped: false, silenceMilliseconds: 3_600_000 });
  onTestFinished(server.close);
  const { replays } = await server.json('/api/replays?scope=mine&sort=oldest', { secret: OWNER });
  expect(replays).toMatchObject(expected.map(({ info }) => info));
  expect((await server.json('/api/games/climb/leaderboard')).replays).toMatchObject([{ title: 'Best ☃' }]);
  for (const { info, fileSha256 } of expected) {
    const file = await server.file(info.id);
    expect(createHash('sha256').update(file).digest('hex')).toBe(fileSha256);
    const again = await server.settled(await server.upload(file));
    expect(again).toMatchObject({ status: info.desync ? 'desynced' : 'verified', ticks: info.ticks, standIn: false });
    if (info.outcome) expect(again.outcome).toEqual(info.outcome);
  }
});
