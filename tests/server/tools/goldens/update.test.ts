import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { record } from 'retick';
import { describe, expect, test } from 'vitest';
import { listShowcase } from '../../../../server/service/replays/showcase.ts';
import { CLIMB, retick } from '../../../support/cli.ts';
import climbGame from '../../../support/climb.ts';
import { project } from './project.ts';

const FASTER: [string, string] = ['height += 1', 'height += 2'];
const VERSION_2: [string, string] = ['version: 1', 'version: 2'];
const { replay: BOT_RUN } = record(climbGame, { seed: 7, ticks: 600, bot: 'random' });

function contents(dir: string) {
  const files = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(dir, name)).isFile(),
  );
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(dir, name), 'base64')]));
}
const frozen = (dir: string) =>
  readdirSync(join(dir, 'cartridges'))
    .map((name) => name.replace(/-[0-9a-f]{12}/, ''))
    .sort();

describe('golden add', () => {
  test('refuses a run that misses its events, a name that is a path, and a run of other rules', async () => {
    const climb = project(CLIMB);
    await expect(climb.add({ reach: ['boss_died'] })).rejects.toThrow(
      'never reaches boss_died. Its events are: coin_found',
    );
    await expect(climb.add({ reach: ['=3'] })).rejects.toThrow('Write TYPE or TYPE:field=value');
    await expect(climb.add({ name: '../out' })).rejects.toThrow('cannot name a golden');
    climb.edit(FASTER);
    await expect(climb.add({ script: BOT_RUN })).rejects.toThrow('does not play as recorded');
    expect(existsSync(climb.dir)).toBe(false);
  });

  test('replaces another golden only when forced, and keeps what was stated when the same run is added again', async () => {
    const climb = project(CLIMB);
    await climb.add({ title: 'Up <and> "away"', showcase: true });
    const before = contents(climb.dir);
    await climb.add();
    await expect(climb.add({ seed: 8 })).rejects.toThrow('--force');
    expect(contents(climb.dir)).toEqual(before);
    expect(await listShowcase(climb.dir)).toMatchObject([{ game: 'climb', name: 'run', title: 'Up <and> "away"' }]);
    expect((await climb.add({ seed: 8, force: true })).replay.seed).toBe(8);
    expect(await listShowcase(climb.dir)).toEqual([]);
  });

  test('takes the replay of a fault that has been mended, with the tick that failed', async () => {
    const ending = {
      reason: 'fault',
      message: 'it fell',
      inputs: [{ tick: 601, player: 0, held: ['down'] }],
      commands: [],
    } as const;
    const { replay } = await project(CLIMB).add({ script: { ...BOT_RUN, ending } });
    expect(replay).toMatchObject({ ticks: 601, ending: { reason: 'quit' } });
  });
});

describe('golden update', () => {
  test('changes no byte when nothing has changed', async () => {
    const climb = project(CLIMB);
    await climb.add();
    const before = contents(climb.dir);
    expect(await climb.update()).toMatchObject([{ changed: false }]);
    expect(contents(climb.dir)).toEqual(before);
  });

  test('asks for a higher version, unless told that this one is unreleased', async () => {
    const climb = project(CLIMB);
    await climb.add();
    const before = contents(climb.dir);
    climb.edit(FASTER);
    await expect(climb.update()).rejects.toThrow('Raise its version to 2, or pass --unreleased');
    expect(contents(climb.dir)).toEqual(before);
    expect(await climb.update(true)).toMatchObject([{ changed: true }]);
    expect(await climb.test()).toMatchObject({ ok: true });
    expect(frozen(climb.dir)).toEqual(['climb-v1.cartridge.gz']);
  });

  test('keeps the cartridge of a released version, with a replay that verifies on it', async () => {
    const climb = project(CLIMB);
    await climb.add();
    climb.edit(FASTER, VERSION_2);
    await climb.update();
    climb.edit(['height += 1', 'height += 3'], VERSION_2);
    await climb.update(true);
    expect(frozen(climb.dir)).toEqual(['climb-v1.cartridge.gz', 'climb-v1.retick', 'climb-v2.cartridge.gz']);
    const witness = readdirSync(join(climb.dir, 'cartridges')).find((name) => name.endsWith('.retick'))!;
    const { json } = await retick(join(climb.dir, '..'), ['verify', `replays/cartridges/${witness}`, '--json']);
    expect(json).toMatchObject([{ ok: true, ticks: 600 }]);
  });

  test("keeps an earlier version's cartridge when its goldens were deleted by hand", async () => {
    const climb = project(CLIMB);
    await climb.add();
    rmSync(join(climb.dir, 'climb'), { recursive: true });
    climb.edit(FASTER, VERSION_2);
    await climb.add();
    expect(frozen(climb.dir)).toEqual(['climb-v1.cartridge.gz', 'climb-v2.cartridge.gz']);
  });

  test("records a bot's golden afresh, and keeps the inputs of any other", async () => {
    const climb = project(CLIMB);
    await climb.add({ name: 'bot' });
    await climb.add({ name: 'typed', script: { ...BOT_RUN, playedBy: 'script' } });
    climb.edit(FASTER, VERSION_2, ['  outcome:', '  bots: { random: () => () => ({ up: true }) },\n  outcome:']);
    const [bot, typed] = await climb.update();
    expect(bot!.after!.replay.inputs).toEqual([{ tick: 1, player: 0, held: ['up'] }]);
    expect(typed!.after!.replay.inputs).toEqual(BOT_RUN.inputs);
    expect(typed!.after!.replay.checkpoints).not.toEqual(BOT_RUN.checkpoints);
  });

  test('refuses one that no longer reaches its events, and keeps its cartridge', async () => {
    const climb = project(CLIMB);
    await climb.add();
    await climb.add({ name: 'short', ticks: 1, reach: [] });
    climb.edit(["'coin_found'", "'coin_seen'"]);
    expect(await climb.update(true)).toMatchObject([
      { refusal: expect.stringContaining('no longer reaches coin_found') },
      { after: { name: 'short' } },
    ]);
    expect(await climb.test()).toMatchObject({
      ok: false,
      changes: [{ path: 'events[0].type' }],
      unreached: ['coin_found'],
    });
  });

  test('touches only the goldens that are named', async () => {
    const climb = project(CLIMB);
    await climb.add();
    await climb.add({ name: 'other', seed: 8 });
    climb.edit(FASTER);
    await climb.update(true, ['climb/other']);
    expect([(await climb.test()).ok, (await climb.test([], 'other')).ok]).toEqual([false, true]);
    expect(() => climb.update(true, ['othr'])).toThrow('no golden "othr". It has: climb/other, climb/run');
  });
});
