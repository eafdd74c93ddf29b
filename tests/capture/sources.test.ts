import { afterAll, beforeAll, expect, test } from 'vitest';
import { math } from '../../engine/numbers/index.ts';
import { checkHazard, type Hazard } from './hazards.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig.close());

const HAZARDS: Hazard[] = [
  {
    page: 'timers',
    state: {
      order: ['parser', 'parsed', 'zero', 'its promises', 'text', 'message', 'task', 'idle', 'frame', 'late'],
      loaded: 'complete',
      fast: 80,
      frames: 64,
      waited: 5,
    },
  },
  { page: 'random', state: { fixed: math.atan2(3, 7) } },
  {
    page: 'keys',
    async play({ page: { keyboard }, frames }) {
      await keyboard.down('ArrowDown');
      await frames(3);
      await keyboard.down('ArrowDown');
      await keyboard.up('ArrowDown');
      await keyboard.press('Shift+KeyA');
    },
    state: {
      down: ['40,ArrowDown,false,false', '40,ArrowDown,true,false', '16,ShiftLeft,false,true', '65,KeyA,false,true'],
      up: [40, 65, 16],
      pressed: ['A'],
      scrollY: 0,
    },
  },
  {
    page: 'pointer',
    async play({ page: { mouse }, frames }) {
      await mouse.click(10, 270);
      await mouse.move(410, 60);
      await mouse.down();
      await frames(1);
      await mouse.move(700, 70);
      await mouse.up();
      await mouse.move(10, 10);
      await mouse.wheel(0, 120);
      await expect.poll(async () => (await frames(1)).state).toMatchObject({ scrolled: [125, 125], nudged: 125 });
    },
    state: {
      events: ['mouseenter,10,60,0', 'mousedown,10,60,1', 'mouseup,300,70,1', 'click,300,70,1', expect.any(String)],
      drag: [700, 290, true],
      inner: ['second'],
      isClosed: true,
      wheel: 120,
      oldWheel: ['mousewheel', true],
      wheelDelta: -120,
    },
  },
  {
    page: 'touch',
    recording: { context: { hasTouch: true } },
    async play({ page, frames }) {
      const session = await page.context().newCDPSession(page);
      const fingers = (y: number) => [30, 90, 150].map((x, id) => ({ id, x, y: y + id }));
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(20) });
      await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(120) });
      await frames(1);
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await page.touchscreen.tap(40, 40);
    },
    state: { hasTouch: true, start: [true, 40, true], moves: [120, 121, 122], ends: [3, 2, 1, 1], clicks: 0 },
  },
  {
    page: 'controls',
    async play({ page: { keyboard }, game, frames }) {
      await game.click('label');
      const keys = 'Space Space Tab ArrowRight Tab ArrowDown Tab ArrowRight Tab Enter Space Enter';
      for (const key of keys.split(' ')) {
        await keyboard.press(key);
        await frames(1);
      }
      await game.click('summary');
      await game.waitForSelector('dialog[open]');
      await keyboard.press('Escape');
      await expect.poll(async () => (await frames(1)).state).toMatchObject({ wasClosed: true });
    },
    state: {
      changes: [true, false, true, 'right', 'hard', '6'],
      side: 'right',
      starts: 2,
      focus: ['a'],
      hash: '#rules',
      isOpen: true,
    },
  },
  {
    page: 'storage',
    recording: { play: { storage: { local: { best: '7' }, session: { level: '2' }, cookies: { name: 'Ada' } } } },
    state: { best: '7', level: '2', cookie: 'name=Ada', later: ['8', 19, false, 'lives=3'] },
  },
  {
    page: 'device',
    recording: {
      query: '?level=2#hard',
      context: { deviceScaleFactor: 3, colorScheme: 'dark', userAgent: 'A phone', locale: 'fi-FI' },
    },
    async play({ page, game, frames }) {
      await page.emulateMedia({ colorScheme: 'light' });
      await page.setViewportSize({ width: 600, height: 400 });
      await expect.poll(() => game.evaluate('seen.resized')).toEqual([600, 400]);
      await page.setViewportSize({ width: 500, height: 400 });
      await expect
        .poll(async () => (await frames(1)).state)
        .toMatchObject({ resized: [500, 400], scheme: [false, false] });
    },
    state: { window: [800, 3, expect.any(Number), true], device: ['A phone', 'fi-FI'], address: '?level=2#hard' },
  },
  {
    page: 'locale',
    recording: { context: { locale: 'de-DE', timezoneId: 'Europe/Berlin' } },
    watching: { context: { locale: 'en-US', timezoneId: 'America/Los_Angeles' } },
    state: { parts: [2, 1, -120, -60], number: '1.234,5' },
  },
  {
    page: 'gamepad',
    recording: {
      prepare: (page) => page.addInitScript('Navigator.prototype.getGamepads = () => [window.pad ?? null]'),
    },
    async play({ game, frames }) {
      const buttons = [{ value: 0 }, { value: 1 }];
      const pad = { index: 0, id: 'Pad', mapping: 'standard', axes: [0, 1, 0.5], buttons };
      await game.evaluate(`window.pad = ${JSON.stringify(pad)}`);
      await frames(4);
      await game.evaluate('window.pad = null');
    },
    state: { x: 2, fired: 4, events: ['gamepadconnected Pad', 'gamepaddisconnected Pad'] },
  },
  {
    page: 'dialogs',
    recording: {
      play: { allowsText: true },
      prepare: async (page) => page.on('dialog', (it) => (it.message() === 'Sure?' ? it.dismiss() : it.accept('Ada'))),
    },
    state: { answers: [true, false, true, 'Ada'] },
  },
  {
    page: 'fields',
    recording: { play: { allowsText: true } },
    async play({ game, page }) {
      await game.click('#player');
      await page.keyboard.type('Ada');
    },
    state: { name: 'Ada', keys: 3 },
  },
  {
    page: 'stalled',
    recording: { prepare: (page) => page.route('**/never.png', () => {}) },
    state: { beats: 10, isLoaded: false, readyState: 'interactive' },
  },
];

test.for(HAZARDS)('the page $page replays as it was played', (hazard) => checkHazard(rig, hazard));
