import { expect, onTestFinished, test, vi } from 'vitest';
import { Pool } from '../../../server/pool/pool.ts';
import { createLogger } from '../../../server/service/startup/job-runner.ts';
import { scratchFolder, writeFiles } from '../../support/cli.ts';
import { startServer } from '../../support/server.ts';
import { toyGame } from '../../support/toy-game.ts';

test('a save is checked without holding up its build, and the next save cancels that', async () => {
  // A check of the endless loop can then end only by being cancelled.
  vi.stubEnv('RETICK_TICK_SECONDS', '600');
  onTestFinished(() => void vi.unstubAllEnvs());
  const folder = scratchFolder({ 'game.js': toyGame({}) });
  const log = createLogger('silent');
  const warn = vi.spyOn(log, 'warn');
  const server = await startServer({ shipped: false, games: [folder], log });
  onTestFinished(server.close);
  const game = () => server.json('/api/games/toy');
  const save = async (parts) => {
    const { hash } = (await game()).cartridge;
    writeFiles(folder, { 'game.js': toyGame(parts) });
    await expect.poll(async () => (await game()).cartridge.hash, { timeout: 60_000 }).not.toBe(hash);
  };
  const closed = vi.spyOn(Pool.prototype, 'close');
  onTestFinished(() => closed.mockRestore());

  await save({ rule: 'while (tick === 5);' });
  expect([(await game()).findings, closed.mock.calls.length]).toEqual([[], 0]);
  await save({ rule: 'if (tick === 5) world.n = Math.random();' });
  expect(closed).toHaveBeenCalled();
  const message = expect.stringMatching(/game\.js:10:\d+: Math\.random differs/);
  await expect.poll(game, { timeout: 60_000 }).toMatchObject({ findings: [{ kind: 'random', message }] });
  expect(warn.mock.calls).toEqual([[{ game: 'toy', kind: 'random' }, message]]);
  await save({});
  expect((await game()).findings).toEqual([]);
});
