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
  tickOnScreen,
  untilReady,
  untilVerified,
  WALK,
  worldOnScreen,
} from '../support/playing.ts';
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
