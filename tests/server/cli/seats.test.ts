import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { presenceOf } from '../../../engine/game/index.ts';
import { readReplay } from '../../../engine/index.ts';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import { retick, scratchFolder } from '../../support/cli.ts';

const PARTY = join(PACKAGE_ROOT, 'tests/support/party.ts');

test('record takes any number of players that the game allows', async () => {
  const folder = scratchFolder();
  const record = (players) =>
    retick(folder, ['record', PARTY, '--players', players, '--ticks', 200, '-o', 'a.retick', '--json']);
  const [three, four] = await Promise.all([record(3), record(4)]);
  expect(three.json.outcome.steps.filter((steps) => steps > 0)).toHaveLength(3);
  expect(four.status).toBe(2);
  expect(four.stdout + four.stderr).toContain('party is for 1 to 3 players; got 4.');
});

test('the fuzzer finds a fault that needs a third player to leave and come back', async () => {
  const folder = scratchFolder();
  const { json } = await retick(folder, ['fuzz', PARTY, '--setup', '{"fragile": "yes"}', '--json']);
  expect(json).toMatchObject({ ok: false, invariant: 'the third stays away' });
  const { replay } = readReplay(readFileSync(join(folder, 'failure.retick')));
  expect(replay).toMatchObject({ players: 3, inputs: [] });
  expect(presenceOf(replay)).toMatchObject([
    { player: 2, status: 'away' },
    { player: 2, status: 'here' },
  ]);
});
