import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../../server/base/files.ts';
import type { ReplayInfo } from '../../../../server/protocol/types.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { OWNER, startServer } from '../../../support/server.ts';

// Each was written by its release, and is never written again. Store 1 has a packed public run, its branch, a desync and
// a live session. Store 2 adds labels, keyframes, a crash and a match.
test.each(['store-1', 'store-2'])('%s opens whole, and its replays run on the cartridges inside it', async (name) => {
  const fixture = join(PACKAGE_ROOT, 'tests/fixtures/released', name);
  const expected: { info: ReplayInfo; fileSha256: string }[] = JSON.parse(
    readFileSync(join(fixture, 'replays.json'), 'utf8'),
  );
  const data = scratchFolder({ 'store.sqlite': readFileSync(join(fixture, 'store.sqlite')) });
  const server = await startServer({ data, shipped: false, silenceMilliseconds: 3_600_000 });
  onTestFinished(server.close);
  const { replays } = await server.json('/api/replays?scope=mine&sort=oldest', { secret: OWNER });
  expect(replays).toMatchObject(expected.map(({ info }) => info));
  expect((await server.json('/api/games/climb/leaderboard')).replays).toMatchObject([{ title: 'Best ☃' }]);
  for (const { info, fileSha256 } of expected) {
    const file = await server.file(info.id);
    expect(createHash('sha256').update(file).digest('hex')).toBe(fileSha256);
    const again = await server.settled(await server.upload(file));
    const status = info.status === 'recording' ? 'verified' : info.status;
    expect(again).toMatchObject({ status, ticks: info.ticks, standIn: false });
    if (info.outcome) expect(again.outcome).toEqual(info.outcome);
  }
});
