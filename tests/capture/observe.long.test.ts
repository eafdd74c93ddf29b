import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Replay } from '../../engine/replay/index.ts';
import { listDetailChanges } from '../../server/protocol/detail-changes.ts';
import type { RunRequest } from '../../viewer/capture/contract.ts';
import { type Held, type Rig, startRig } from './rig.ts';

let rig: Rig;
let scratch: string;
beforeAll(async () => {
  rig = await startRig();
  scratch = mkdtempSync(join(tmpdir(), 'retick-page-'));
});
afterAll(async () => {
  rmSync(scratch, { recursive: true });
  await rig.close();
});

async function record(page: string, frames: number): Promise<Replay> {
  const player = await rig.record(page);
  await player.frames(frames);
  const replay = await player.finish();
  await player.close();
  return replay;
}

async function watching<Result>(page: string, replay: Replay, look: (held: Held) => Promise<Result>): Promise<Result> {
  const watcher = await rig.watch(page, replay);
  return look(watcher).finally(watcher.close);
}

describe('a fingerprint', () => {
  const source = readFileSync(join(import.meta.dirname, 'pages/constants/index.html'), 'utf8');
  const lineOf = (text: string) => source.split('\n').findIndex((line) => line.includes(text)) + 1;
  let replay: Replay;
  let original: Awaited<ReturnType<typeof runChanged>>;

  async function runChanged(from: string, to: string) {
    expect(source).toContain(from);
    writeFileSync(join(scratch, 'index.html'), source.replace(from, to));
    return watching(scratch, replay, async ({ run }) => {
      const tenth = await run({ toTick: 10, detail: true, fingerprints: true });
      return { ...tenth, desync: (await run({ toTick: 60 })).desync };
    });
  }

  beforeAll(async () => {
    replay = await record('constants', 60);
    original = await runChanged('', '');
  });

  test.for([
    ['X = 10', 'X = 11', 'drawing', { a: 'fillRect(10, 0, 50, 50)', place: `index.html:${lineOf('fillRect')}:13` }],
    ['STOP = 0.5', 'STOP = 0.6', 'drawing', { b: 'addColorStop(0.6, "red")' }],
    ['H5', 'H6', 'drawing', { b: 'new("M0 0 H6 V5 Z")' }],
    ["'ten'", "'TEN'", 'text', { path: 'text[0]', a: 'ten', b: 'TEN' }],
    ['LEFT = 40', 'LEFT = 41', 'text', { path: '#ball.style.left', a: '40px', b: '41px' }],
    ["'lit'", "'dim'", 'text', { path: '#ball.class', b: 'dim' }],
    ['ROLLS = 1', 'ROLLS = 2', 'random', undefined],
    ['LIVES = 3', 'LIVES = 4', 'state', undefined],
  ] as const)('keeps one frame of %s against %s, and says what differed', async ([from, to, aspect, change]) => {
    const changed = await runChanged(from, to);
    expect(changed.fingerprints!.slice(0, 9)).toEqual(original.fingerprints!.slice(0, 9));
    expect(changed.fingerprints![9]).toEqual({ ...original.fingerprints![9], [aspect]: expect.any(Number) });
    expect(changed.fingerprints![9]).not.toEqual(original.fingerprints![9]);
    expect(changed.desync).toMatchObject({ tick: 60, aspects: expect.arrayContaining([aspect]) });
    expect(listDetailChanges(original.detail!, changed.detail!)).toMatchObject(change ? [change] : []);
    if (aspect === 'random' || aspect === 'state')
      expect(changed.detail![aspect]).not.toEqual(original.detail![aspect]);
  });

  test('is blind to a comment, and to what an extension or Retick adds', async () => {
    const added = '<spell-checker>Hello</spell-checker><div data-retick>Recording</div><script>\n// A comment.';
    const changed = await runChanged('<script>', added);
    expect(changed.fingerprints).toEqual(original.fingerprints);
    expect(changed.desync).toBeUndefined();
  });

  test("is blind to an extension's plain element, and sees the same one when the page adds it", async () => {
    // An extension's script has methods that the page's patches do not reach.
    const prepare = (page: Page) => page.addInitScript('window.ownAppend = Element.prototype.append');
    const desyncAfter = async (append: string) => {
      const watcher = await rig.watch('constants', replay, { prepare });
      await watcher.run({ toTick: 5 });
      await watcher.game.evaluate(`${append}.call(document.body, document.createElement('div'))`);
      return (await watcher.run({ toTick: 60 }).finally(watcher.close)).desync;
    };
    expect(await desyncAfter('ownAppend')).toBeUndefined();
    expect(await desyncAfter('document.body.append')).toMatchObject({ tick: 60 });
  });

  test("covers a WebGL buffer's contents", async () => {
    const page = readFileSync(join(import.meta.dirname, 'pages/render-textures/index.html'), 'utf8');
    writeFileSync(join(scratch, 'index.html'), page.replace('WIDTH = 0.05', 'WIDTH = 0.06'));
    const recorded = await record('render-textures', 3);
    const { desync, detail } = await watching(scratch, recorded, ({ run }) => run({ toTick: 3, detail: true }));
    expect(desync?.aspects).toContain('drawing');
    expect(detail!.drawing[0]!.call).toBe('bufferData(34962, [-0.94, -1, -0.88, -1, -0.94, 1, -0.88, 1], 35048)');
  });
});

describe('with drawing off', () => {
  const shot = ({ page }: Held) => page.screenshot({ clip: { x: 0, y: 0, width: 700, height: 150 } });

  test.for(['kept-pixels', 'render-textures', 'scribbles'])(
    'a seek in %s lands on the picture that was played',
    async (page) => {
      const player = await rig.record(page);
      await player.run({ toTick: 45, show: 'all' });
      const played = await shot(player);
      const replay = await player.finish();
      await player.close();
      await watching(page, replay, async (watcher) => {
        const blank = await shot(watcher);
        await watcher.run({ toTick: 25, show: 'none' });
        expect((await watcher.run({ toTick: 45 })).desync).toBeUndefined();
        expect((await shot(watcher)).equals(played)).toBe(true);
        expect(blank.equals(played)).toBe(false);
      });
    },
  );

  test('a paint that a later frame wipes is never carried out, though the game reads its settings', async () => {
    const replay = await record('constants', 60);
    const countPaints = `{
      const { fillRect } = CanvasRenderingContext2D.prototype;
      window.paints = 0;
      CanvasRenderingContext2D.prototype.fillRect = function (...args) { paints++; fillRect.apply(this, args); };
    }`;
    const paintsWith = async (show: RunRequest['show']) => {
      const watcher = await rig.watch('constants', replay, { prepare: (page) => page.addInitScript(countPaints) });
      await watcher.run({ toTick: 60, show });
      return watcher.game.evaluate<number>('paints').finally(watcher.close);
    };
    expect(await paintsWith('all')).toBe(60);
    // The first is a trial, to see whether the call throws.
    expect(await paintsWith('last')).toBe(2);
  });

  test('tiles and opaque images wipe a canvas too, and the state of what they wipe is never set', async () => {
    const replay = await record('backgrounds', 40);
    const countCalls = `window.calls = {};
    for (const name of ['save', 'translate', 'arc', 'stroke']) {
      const native = CanvasRenderingContext2D.prototype[name];
      CanvasRenderingContext2D.prototype[name] = function (...args) {
        calls[name] = (calls[name] ?? 0) + 1;
        native.apply(this, args);
      };
    }`;
    const { run, game, close } = await rig.watch('backgrounds', replay, {
      prepare: (page) => page.addInitScript(countCalls),
    });
    await run({ toTick: 10 });
    await game.evaluate('calls = {}');
    expect((await run({ toTick: 40 })).desync).toBeUndefined();
    // On each of five canvases: the last frame's calls, and those that made the path which it began with.
    expect(await game.evaluate('calls').finally(close)).toEqual({ save: 10, translate: 10, arc: 10, stroke: 5 });
  });
});

test.for([
  ['constants', 40, 160, [200, 0, 0]],
  ['kept-pixels', 150, 80, [0, 170, 0]],
  ['render-textures', 30, 50, [255, 0, 0]],
] as const)('a thumbnail of %s shows what is on the page', async ([page, x, y, color]) => {
  const pixel = await watching(page, await record(page, 40), async (watcher) => {
    await watcher.run({ toTick: 40, show: 'none' });
    return watcher.page.evaluate<number[]>(`(async () => {
      const image = Object.assign(new Image(), { src: await held.picture(800) });
      await image.decode();
      const context = new OffscreenCanvas(800, 600).getContext('2d');
      context.drawImage(image, 0, 0);
      return [...context.getImageData(${x}, ${y}, 1, 1).data];
    })()`);
  });
  // JPEG bleeds the colour of a thin bar.
  for (const [index, value] of color.entries()) expect(Math.abs(pixel[index]! - value)).toBeLessThan(110);
});

test("the author's calls, the console and uncaught errors reach the replay", async () => {
  const replay = await record('author-calls', 60);
  const { state, events, outcome, desync } = await watching('author-calls', replay, ({ run }) => run({ toTick: 60 }));
  expect(desync).toBeUndefined();
  expect(replay).toMatchObject({ ticks: 30, ending: { reason: 'over' } });
  expect(outcome).toEqual({ score: 40, over: true });
  expect(state).toEqual({
    frame: 30,
    seen: [1],
    body: '[HTML]',
    big: '5',
    speed: 'NaN',
    broken: '[threw]',
    self: '[circular]',
  });
  const crash = { message: 'TypeError: Lost boss.png', stack: expect.stringMatching(/^ +at explode \(game.js:15:9\)/) };
  expect(events).toMatchObject([
    { tick: 2, type: 'console', level: 'log', message: 'Level 2 {"boss":true}', file: 'game.js', line: 21 },
    { tick: 3, type: 'coin', value: 5 },
    { tick: 4, type: 'undefined', data: { tick: 99 } },
    { tick: 5, type: 'error', ...crash, file: 'game.js', line: 15 },
    { tick: 6, type: 'error', ...crash },
    { type: 'error', message: 'Error: Not handled', line: 25 },
  ]);
  expect(replay.commands.filter(({ name }) => name === 'crash')).toMatchObject([
    { tick: 5, args: [crash] },
    { args: [{ message: 'Error: Not handled' }] },
  ]);
});
