import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible, PATIENTLY, PHONE, stateOnScreen, useBrowser } from '../support/browser.ts';
import {
  button,
  holdKey,
  listenToSounds,
  outsideGame,
  passFrames,
  playTicks,
  resultId,
  storedReplay,
  tickOnScreen,
  untilReady,
  untilVerified,
  WALK,
  worldOnScreen,
} from '../support/playing.ts';
import { startProxy } from '../support/proxy.ts';
import { startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ shipped: false, games: [WALK] });
});
afterAll(() => server.close());

async function openWalk(options?) {
  const page = await visitors.open(`${server.url}/play/walk`, options);
  await untilReady(page);
  return page;
}

const heldNow = async (page) =>
  Object.entries((await stateOnScreen(page)).previousInputs[0]).flatMap(([name, isHeld]) => (isHeld ? name : []));
const expectHeld = (page, buttons) => expect.poll(() => heldNow(page), PATIENTLY).toEqual(buttons);

test('keys go by their place, not their letter, and taps within one tick each count', async () => {
  const page = await openWalk();
  await page.evaluate(() => {
    const send = (type, code, key) => dispatchEvent(new KeyboardEvent(type, { code, key }));
    for (const type of ['keydown', 'keyup', 'keydown', 'keyup', 'keydown', 'keyup']) send(type, 'Space', ' ');
    // A French keyboard has Q where others have A.
    send('keydown', 'KeyA', 'q');
  });
  await expectHeld(page, ['left']);
  expect((await worldOnScreen(page)).jumps).toBe(3);
});

test('keys are released on blur and with Cmd, and shortcuts and typing are not play', async () => {
  const page = await openWalk();
  await page.keyboard.down('ArrowRight');
  await expectHeld(page, ['right']);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await expectHeld(page, []);
  await page.keyboard.down('ArrowUp');
  await expectHeld(page, ['up']);
  await page.keyboard.press('Meta');
  await expectHeld(page, []);

  const { x, jumps } = await worldOnScreen(page);
  await page.keyboard.press('Control+KeyA');
  await page.getByRole('textbox', { name: 'Name' }).pressSequentially('a da');
  await playTicks(page, 10);
  expect(await worldOnScreen(page)).toMatchObject({ x, jumps });
  expect(await page.getByRole('textbox', { name: 'Name' }).inputValue()).toBe('a da');
});

test('the keys go back to the game after a click in the panels', async () => {
  const page = await openWalk();
  await page.getByRole('checkbox', { name: 'Practice' }).check();
  await holdKey(page, 'Space', 3);
  await page.getByText('Debug commands').click();
  await page.keyboard.press('Space');
  await expect.poll(() => worldOnScreen(page), PATIENTLY).toMatchObject({ jumps: 2, setup: { practice: true } });
});

test('hiding the tab pauses and releases, and coming back causes no catching up', async () => {
  const page = await openWalk();
  await page.keyboard.down('ArrowRight');
  await playTicks(page, 5);
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  const { tick, world } = await stateOnScreen(page);
  await passFrames(page);
  expect(await tickOnScreen(page)).toBe(tick);
  await button(page, 'Continue').click();
  await playTicks(page, 5);
  expect((await worldOnScreen(page)).x).toBe(world.x);
});

test('a gamepad starts and steers the game, and unplugging it lets go', async () => {
  const page = await openWalk();
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, number) => ({ pressed: number === 2 }));
    navigator.getGamepads = () => [null, { buttons, axes: [0.9, 0.1] }];
  });
  await expectHeld(page, ['right', 'jump']);
  await page.evaluate(() => (navigator.getGamepads = () => []));
  await expectHeld(page, []);
  await page.evaluate(() => (navigator.getGamepads = () => [{ buttons: [{ pressed: true }], axes: [] }]));
  const { inputs } = await storedReplay(server, await untilVerified(page));
  expect(inputs.map(({ held }) => held)).toEqual([['right', 'jump'], [], ['confirm']]);
});

test("a run is played and owned behind a proxy's login, with the browser's features refused", async () => {
  const policy = 'gamepad=(), fullscreen=(), autoplay=(), clipboard-write=()';
  const proxy = await startProxy(server.url, { login: 'ann:open', headers: { 'permissions-policy': policy } });
  const page = await visitors.open();
  await page.addInitScript(() => {
    window.BroadcastChannel = class {
      constructor() {
        throw new DOMException('Denied', 'SecurityError');
      }
    };
  });
  // The browser keeps the login from the address, as it would from its own dialog.
  await page.goto(`${proxy.replace('//', '//ann:open@')}/play/walk`);
  await untilReady(page);
  await expect(page.evaluate(() => navigator.getGamepads())).rejects.toThrow(/permissions policy/i);
  await holdKey(page, 'Space', 5);
  await page.keyboard.press('Enter');
  const id = await untilVerified(page);
  await button(page, 'Publish').click();
  await button(page, 'Unlist').waitFor();
  expect(await server.info(id)).toMatchObject({ public: true });
});

test.each([
  ['portrait', PHONE.viewport],
  ['landscape', { width: 780, height: 390 }],
])('on a phone in %s nothing covers or clips the picture, and full screen has a way out', async (_, viewport) => {
  const page = await openWalk({ ...PHONE, viewport });
  await holdKey(page, 'Space', 2);
  const rate = page.getByText(/\d FPS/);
  await rate.waitFor();
  const expectClear = async (...others) => {
    const picture = await page.getByRole('application').boundingBox();
    const controls = await page.getByRole('group', { name: 'Touch controls' }).getByRole('button').all();
    for (const control of [...controls, ...others]) {
      const { x, y, width, height } = await control.boundingBox();
      const isBeside = x + width <= picture.x || x >= picture.x + picture.width;
      expect(isBeside || y + height <= picture.y || y >= picture.y + picture.height, String(control)).toBe(true);
    }
  };
  await expectClear(rate);
  expect(await page.getByRole('application').evaluate((screen) => getComputedStyle(screen).borderRadius)).toBe('0px');
  await button(page, 'Full screen').tap();
  await expectClear(button(page, 'Exit full screen'));
  await button(page, 'Exit full screen').tap();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement === null), PATIENTLY).toBe(true);
});

test('sound leaves the audio graph at the pitch that the view asks for', async () => {
  const page = await openWalk();
  // Whatever is connected to the speakers is also connected to a tap, which keeps every sample.
  await page.evaluate(() => {
    const { connect } = AudioNode.prototype;
    window.samples = [];
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) {
        const tap = this.context.createScriptProcessor(16_384, 1, 1);
        tap.onaudioprocess = ({ inputBuffer }) => window.samples.push(...inputBuffer.getChannelData(0));
        window.sampleRate = this.context.sampleRate;
        connect.call(connect.call(this, tap), target);
      }
      return connect.call(this, target);
    };
  });
  const listen = async () => {
    await holdKey(page, 'Space', 20);
    return page.evaluate(() => [window.samples.splice(0), window.sampleRate]);
  };
  const measure = async () => {
    const [samples, sampleRate] = await listen();
    const rises = samples.flatMap((sample, index) => (sample > 0 && samples[index - 1] < 0 ? index : []));
    const periods = rises
      .slice(1)
      .map((rise, index) => rise - rises[index])
      .sort((a, b) => a - b);
    const hertz = sampleRate / periods[periods.length >> 1];
    return { isAudible: samples.some((sample) => sample > 0.05), hertz: Math.round(hertz / 20) * 20 };
  };
  await expect.poll(measure, PATIENTLY).toEqual({ isAudible: true, hertz: 440 });
});

test('a phone gets touch controls for the layout, which take two thumbs at once', async () => {
  const page = await openWalk(PHONE);
  await expectAccessible(page);
  const pad = page.getByRole('group', { name: 'Touch controls' });
  const centre = async (name, id) => {
    const { x, y, width, height } = await pad.getByRole('button', { name }).boundingBox();
    return { x: x + width / 2, y: y + height / 2, id };
  };
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  const jump = await centre('Jump', 2);
  await touch('touchStart', await centre('Right', 1), jump);
  await expectHeld(page, ['right', 'jump']);
  await touch('touchMove', await centre('Up', 1), jump);
  await expectHeld(page, ['up', 'jump']);
  await touch('touchEnd');
  await expectHeld(page, []);
});

test('mute silences the game, is remembered, and leaves the keys with the game', async () => {
  const page = await openWalk();
  const heard = await listenToSounds(page);
  await holdKey(page, 'Space', 10);
  expect(await heard()).toEqual(['tone']);
  await button(page, 'Mute').click();
  await holdKey(page, 'Space', 10);
  expect((await worldOnScreen(page)).jumps).toBe(2);
  expect(await heard()).toEqual(['tone']);
  await page.reload();
  await button(page, 'Unmute').waitFor();
});

test('an outside game with two players, mouse aim, a PNG, a sound and a JSON level is played and verifies', async () => {
  const outside = await startServer({ shipped: false, games: [outsideGame('duel')] });
  try {
    const page = await visitors.open(`${outside.url}/play/duel`);
    await button(page, 'Start').click();
    const heard = await listenToSounds(page);
    const canvas = page.getByRole('img', { name: 'Duel' });
    const box = await canvas.boundingBox();
    const shoot = (x, y) => page.mouse.click(box.x + (x / 200) * box.width, box.y + (y / 100) * box.height);
    const colourAt = (x, y) =>
      canvas.evaluate(
        (element, at) => [
          ...element.getContext('2d').getImageData(at.x * element.width, at.y * element.height, 1, 1).data,
        ],
        { x: x / 200, y: y / 100 },
      );
    expect(await colourAt(60, 40)).toEqual([255, 0, 255, 255]);
    await shoot(60, 40);
    await page.keyboard.press('KeyL');
    await shoot(62, 90);
    await shoot(110, 40);
    await untilVerified(page);

    expect((await worldOnScreen(page)).shots).toEqual([
      { x: 60, y: 40 },
      { x: 62, y: 90 },
      { x: 110, y: 40 },
    ]);
    expect(await colourAt(110, 40)).toEqual([255, 0, 255, 255]);
    await expect.poll(async () => (await heard())[0], PATIENTLY).toBeCloseTo(0.05);
    expect((await outside.info(await resultId(page))).outcome).toEqual({ score: 2, over: true });
  } finally {
    await outside.close();
  }
});
