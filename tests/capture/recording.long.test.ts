import { afterAll, beforeAll, expect, test } from 'vitest';
import { digestOf, encodeReplay, isCaptured, type Replay, stringifyReplay } from '../../engine/replay/index.ts';
import { verify } from '../../engine/run/index.ts';
import digdug from '../../machines/digdug/game.ts';
import { type Held, type Rig, startRig } from './rig.ts';

let rig: Rig;
let run: Replay;
beforeAll(async () => {
  rig = await startRig();
  const player = await rig.record('game', { play: { storage: { local: { best: '12', diary: 'private' } } } });
  await player.frames(50);
  await player.page.keyboard.down('ArrowRight');
  await player.frames(80);
  run = await closed(player);
});
afterAll(() => rig.close());

async function closed(held: Held): Promise<Replay> {
  const replay = await held.finish();
  await held.close();
  return replay;
}

async function replayed(folder: string, replay: Replay) {
  const watcher = await rig.watch(folder, replay);
  const result = await watcher.run({ toTick: replay.ticks });
  await watcher.close();
  return result;
}

test('the file is a captured one of format 2, and holds only the storage that the game read', () => {
  expect(isCaptured(run)).toBe(true);
  expect(encodeReplay(run)[11]).toBe(2);
  expect(stringifyReplay(run)).toContain('local:best');
  expect(stringifyReplay(run)).not.toContain('private');
  expect(() => verify(digdug, run)).toThrow(/captured from the web page of page, so only a browser can play it/);
});

test('a watcher’s input never reaches a replay, and a live one goes on as it grows', async () => {
  const start = { ...run, ticks: 60, ending: undefined, checkpoints: run.checkpoints.slice(0, 2) };
  const watcher = await rig.watch('game', start);
  expect((await watcher.run({ toTick: 500 })).tick).toBe(60);
  await watcher.page.evaluate('held.element.inert = false; held.focus()');
  await watcher.page.mouse.click(50, 50);
  await watcher.page.keyboard.press('Escape');
  await watcher.page.evaluate(`held.extend(${JSON.stringify(run)})`);
  const result = await watcher.run({ toTick: 500 });
  await watcher.close();
  expect(result).toMatchObject({ tick: 130, state: { x: 80, aim: 0 }, outcome: { over: false } });
  expect(result.desync).toBeUndefined();
});

test('another seed is a desync at the first checkpoint', async () => {
  expect((await replayed('game', { ...run, seed: (run.seed ^ 1) >>> 0 })).desync?.tick).toBe(60);
});

test.for([0, 75])('a take-over at tick %i gives a branch that replays', async (tick) => {
  const taker = await rig.watch('game', run);
  await taker.run({ toTick: tick });
  await taker.page.evaluate('held.takeOver({ isDriven: true, ...listener })');
  await taker.page.keyboard.press('ArrowLeft');
  await taker.page.mouse.move(33, 20);
  await taker.frames(70);
  await taker.page.keyboard.press('Escape');
  const { state } = await taker.frames(5);
  const branch = await closed(taker);
  expect(branch).toMatchObject({
    parent: { digest: digestOf(run), tick },
    ticks: tick + 71,
    ending: { reason: 'over' },
  });
  expect(state).toMatchObject({ x: Math.max(0, tick - 50), aim: 33, best: '12' });
  const result = await replayed('game', branch);
  expect(result.state).toEqual(state);
  expect(result.desync).toBeUndefined();
});

test.for([
  { field: '#player', allowsText: false, reason: /data-text="allow"/ },
  { field: '#secret', allowsText: true, reason: /Passwords are never recorded/ },
])('typing in $field ends the recording, and the game goes on', async ({ field, allowsText, reason }) => {
  const player = await rig.record('fields', { play: { allowsText } });
  await player.game.click(field);
  await player.frames(5);
  await player.page.keyboard.type('qzj');
  expect(await player.game.inputValue(field)).toBe('qzj');
  expect(await player.game.evaluate('seen.keys')).toBe(3);
  const replay = await closed(player);
  expect(replay).toMatchObject({ ticks: 5, ending: { reason: 'quit', message: expect.stringMatching(reason) } });
  expect(stringifyReplay(replay)).not.toMatch(/Key[QZJ]|qz/);
});

test('a request fails, and does not hang, once the game has gone to a page that is not its own', async () => {
  const player = await rig.record('again');
  await player.game.evaluate('void (location.href = "about:blank")');
  await player.page.waitForFunction('window.ending');
  await expect(player.frames(1)).rejects.toThrow('The game left its page.');
  await player.close();
});

test('a game that reloads ends its recording, and its replay stays on the page', async () => {
  const player = await rig.record('again', { play: { isDriven: false } });
  await player.page.waitForFunction('window.navigated && window.ending');
  await expect(player.page.evaluate('held.pause(true)')).rejects.toThrow('The game left its page.');
  await player.page.evaluate('held.finish()');
  const replay = await closed(player);
  expect(replay.ticks).toBeGreaterThanOrEqual(9);
  const watcher = await rig.watch('again', replay);
  const { desync } = await watcher.run({ toTick: replay.ticks });
  await watcher.page.waitForTimeout(200);
  expect(await watcher.frames(0)).toMatchObject({ state: replay.ticks + 1 });
  await watcher.close();
  expect(desync).toBeUndefined();
});

test('past the limit of a file the recording ends with the reason, and the game goes on', async () => {
  const storage = { local: { huge: '€'.repeat(3_000_000) } };
  const player = await rig.record('game', { play: { storage, isDriven: false } });
  await player.page.waitForFunction('saved.length > 0');
  await player.page.keyboard.press('f');
  await player.page.waitForFunction('window.ending');
  await player.page.keyboard.down('ArrowRight');
  await expect.poll(() => player.game.evaluate('world.x'), { timeout: 10_000 }).toBeGreaterThan(3);
  const replay = await closed(player);
  expect(replay.ending).toEqual({ reason: 'quit', message: 'It reached the largest size of a replay.' });
  expect((await replayed('game', replay)).desync).toBeUndefined();
});

test('the holder is given what the game stores', async () => {
  const player = await rig.record('storage', { play: { storage: { local: { best: '7' }, cookies: { name: 'Ada' } } } });
  expect(await player.page.evaluate('storage')).toEqual({
    local: { best: '8', note: 'written by the game' },
    session: {},
    cookies: { lives: '3' },
  });
  await player.close();
});
