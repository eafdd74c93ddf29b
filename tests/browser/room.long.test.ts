import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { presenceOf } from '../../engine/game/index.ts';
import { expectAccessible, PATIENTLY, PHONE, useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { type Site, startSite } from '../support/own-site.ts';
import { button, result, storedReplay, untilReady, untilVerified } from '../support/playing.ts';
import { Guest, makeRoom, TUG } from '../support/rooms.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { startSlowLine } from '../support/slow-line.ts';
import { tugWith } from '../support/tug.ts';

const visitors = useBrowser();
let site: Site;
let server: TestServer;
beforeAll(async () => {
  site = await startSite();
  server = await startServer({ shipped: false, games: [TUG], allowOrigin: [site.url] });
});
afterAll(() => Promise.all([site.close(), server.close()]));

/** The game has no view, so the page shows its state as text. */
const stateOf = async (page) => JSON.parse(await page.getByRole('group', { name: "The game's state" }).textContent());
const pullsOf = (page, seat: number) => expect.poll(async () => (await stateOf(page)).world.pulls[seat], PATIENTLY);
const until = (page, condition) => page.waitForFunction(condition, undefined, PATIENTLY);

test('two make a room, play on a keyboard and a phone, and play again', async () => {
  const host = await visitors.open(`${server.url}/play/tug`);
  await host.getByText('Setup').click();
  await host.getByLabel('Ticks').fill('240');
  await button(host, 'Make a room for 2').click();
  await host.getByLabel('Your name').fill('<b>Ada</b>');
  await host.getByRole('list', { name: 'Seats' }).getByText('<b>Ada</b>').waitFor();
  await host.setViewportSize(PHONE.viewport);
  await expectAccessible(host, ['dark']);

  const guest = await visitors.open(await host.getByLabel('Send this link').inputValue(), PHONE);
  await Promise.all([untilReady(host), untilReady(guest)]);
  await host.keyboard.down('Space');
  await guest.getByRole('group', { name: 'Touch controls for player 2' }).waitFor();
  await button(guest, 'Pull').dispatchEvent('pointerdown');
  const id = await untilVerified(host);
  expect(await untilVerified(guest)).toBe(id);
  const { outcome, match } = await server.info(id);
  expect(match.players.map(({ name }) => name)).toEqual(['<b>Ada</b>', 'Player 2']);
  expect((await stateOf(host)).world.pulls.map(Math.sign)).toEqual([1, 1]);
  expect(await stateOf(guest)).toEqual(await stateOf(host));
  for (const page of [host, guest])
    expect(await result(page).locator('.score').textContent()).toBe(outcome.score.toLocaleString('en'));
  expect(await result(guest).getByRole('heading').first().textContent()).toBe(
    `${match.players[outcome.winner].name} wins`,
  );
  await result(guest).getByText('All time').waitFor();
  expect(await result(guest).getByText('personal best').count()).toBe(0);
  await expectAccessible(guest, ['light']);

  await guest.getByLabel('Your name').fill('Bo');
  await host.getByRole('list', { name: 'Seats' }).getByText('Bo').waitFor();

  await button(host, 'Play again').click();
  await button(host, 'Waiting for 1 more').waitFor();
  const [watching] = await Promise.all([
    guest.context().waitForEvent('page'),
    result(guest).getByRole('link', { name: 'Watch' }).click(),
  ]);
  await watching.close();
  await button(guest, 'Play again').click();
  await result(host).waitFor({ state: 'detached' });
  await guest.goto(`${server.url}/library`);
  await guest.locator(`a[href="/r/${id}"]`).first().click();
  await guest.locator('rt-replay-header').getByText('P1 <b>Ada</b> · P2 Bo').waitFor();
  const winner = ['<b>Ada</b>', 'Bo'][outcome.winner];
  expect(await guest.locator('rt-replay-header p').textContent()).toContain(`Won by \u2068${winner}\u2069`);
  await host.setViewportSize({ width: 1280, height: 800 });
  await host.goto(`${server.url}/r/${id}`);
  await host.getByRole('list', { name: 'Lanes' }).getByText('Bo', { exact: true }).waitFor();
  await host.goto(`${server.url}/library`);
  await button(host, 'Delete').first().click();
  await host.getByText('until every player has deleted it').waitFor();
});

test('a reload and a dead line each return a player to their seat, and a stranger may only watch', async () => {
  const line = await startSlowLine(server.url, 40);
  const room = await makeRoom(server.url);
  const bot = await new Guest(server.url, room, { name: 'Slip', game: tugWith((tick) => +(tick === 40)) }).seated();
  onTestFinished(() => void [bot.close(), line.close()]);
  const page = await visitors.open(`${line.url}/room/${room.id}`);
  await pullsOf(page, 0).toBeGreaterThan(0);
  await page.reload();
  await untilReady(page);

  line.isDown = true;
  await page.getByText('Reconnecting. Your seat is kept.').waitFor();
  await expect.poll(() => bot.player.seats[1]?.status, PATIENTLY).toBe('away');
  line.mend();
  await page.keyboard.down('Space');
  await pullsOf(page, 1).toBeGreaterThan(0);

  const stranger = await visitors.open(room.url);
  await stranger.getByRole('heading', { name: 'No free seat' }).waitFor();
  expect(await stranger.getByRole('link', { name: 'Watch the match' }).getAttribute('href')).toBe(`/r/${room.replay}`);

  bot.leave();
  await page.getByRole('list', { name: 'Seats' }).getByText('Left').waitFor();
  await page.getByRole('link', { name: 'Leave' }).click();
  await expect.poll(async () => (await server.info(room.replay)).status, PATIENTLY).toBe('verified');
  const presence = presenceOf(await storedReplay(server, room.replay)).filter(({ player }) => player === 1);
  expect(presence.map(({ status }) => status).join()).toMatch(/away.*here/);
  await page.goto(`${line.url}/r/${room.replay}`);
  await page.getByText("Slip's game fell out of step").waitFor();
  expect(await button(page, 'Resume').count()).toBe(0);
});

test('a match that is ended on purpose is no error', async () => {
  const room = await makeRoom(server.url);
  const bot = await new Guest(server.url, room).seated();
  onTestFinished(() => bot.close());
  const page = await visitors.open(room.url);
  await pullsOf(page, 0).toBeGreaterThan(0);
  await button(page, 'Vote to restart').click();
  await button(page, 'Withdraw vote').click();
  await button(page, 'Vote to restart').waitFor();
  bot.send({ type: 'again' });
  await page.getByText('Wants to restart').waitFor();
  await page.getByText('Player 1 votes to restart').waitFor();
  await page.getByText('Player 1 votes to restart').waitFor({ state: 'hidden' });
  expect(bot.room).toMatchObject({ phase: 'playing', replay: room.replay });
  await page.getByRole('link', { name: 'Leave' }).click();
  await until(page, () => location.pathname.startsWith('/play/'));
  await expect.poll(() => bot.room.phase, PATIENTLY).toBe('over');
  expect((await storedReplay(server, room.replay)).ending).toEqual({ reason: 'quit' });
});

test('ending a match without a player who is away asks first, and is no vote for another', async () => {
  const room = await makeRoom(server.url);
  const bot = await new Guest(server.url, room).seated();
  const page = await visitors.open(room.url);
  await pullsOf(page, 0).toBeGreaterThan(0);
  bot.close();
  await button(page, 'End the match').click();
  await button(page, 'Cancel').click();
  expect((await server.info(room.replay)).status).toBe('recording');
  await button(page, 'End the match').click();
  await button(page, 'End it').click();
  await button(page, 'Play again').click();
  await button(page, 'Withdraw vote').click();
  await button(page, 'Play again').waitFor();
});

test('a player whose seat was taken while their line was dead is offered their own match too', async () => {
  const line = await startSlowLine(server.url, 0);
  const room = await makeRoom(server.url);
  const bot = await new Guest(server.url, room).seated();
  onTestFinished(() => void [bot.close(), line.close()]);
  const page = await visitors.open(`${line.url}/room/${room.id}`);
  await pullsOf(page, 0).toBeGreaterThan(0);
  line.isDown = true;
  await expect.poll(() => bot.room.seats[1].isConnected, PATIENTLY).toBe(false);
  bot.send({ type: 'again' });
  await bot.outcome();
  const next = await new Guest(server.url, room).seated();
  onTestFinished(() => next.close());
  bot.send({ type: 'again' });
  await expect.poll(() => bot.room.phase, PATIENTLY).toBe('playing');
  line.mend();
  const linkOf = (name: string) => page.getByRole('link', { name }).getAttribute('href');
  expect([await linkOf('Your last match'), await linkOf('Watch the match')]).toEqual([
    `/r/${room.replay}`,
    `/r/${bot.room.replay}`,
  ]);
});

test('a phone is shown the result after full screen, and the picture of the next match', async () => {
  const room = await makeRoom(server.url);
  const bot = await new Guest(server.url, room).seated();
  onTestFinished(() => bot.close());
  const page = await visitors.open(room.url, { ...PHONE, viewport: { width: 844, height: 390 } });
  await pullsOf(page, 0).toBeGreaterThan(0);
  await button(page, 'Full screen').click();
  await until(page, () => document.fullscreenElement);
  bot.leave();
  await page.getByText('End the match').dispatchEvent('click');
  await until(page, () => !document.fullscreenElement && scrollY > 0);
  const next = await new Guest(server.url, room).seated();
  onTestFinished(() => next.close());
  await button(page, 'Play again').click();
  await result(page).waitFor({ state: 'detached' });
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('a player who is turned out for desyncs is shown the first one', async () => {
  const slip = "tugWith((tick) => +(tick >= 10 && 'document' in globalThis))";
  const source = readFileSync(TUG, 'utf8').replace('tugWith(() => 0)', slip);
  const game = join(scratchFolder({ 'tug.ts': source }), 'tug.ts');
  const own = await startServer({ shipped: false, games: [game] });
  const room = await makeRoom(own.url);
  const bot = await new Guest(own.url, room).seated();
  onTestFinished(() => {
    bot.close();
    return own.close();
  });
  const page = await visitors.open(room.url);
  await page.getByRole('heading', { name: 'This game keeps falling out of step' }).waitFor();
  const first = page.getByRole('status').filter({ hasText: 'retick doctor' });
  expect(await first.innerText()).toMatch(
    /^Player 2's game fell out of step at tick 10: world.ropes\[0\].slack was 1.*2 more/s,
  );
});

test('a vote outlasts a dead line, and so does its withdrawal', async () => {
  const line = await startSlowLine(server.url, 10);
  const room = await makeRoom(server.url, { setup: { ticks: 60 } });
  const other = await new Guest(server.url, room).seated();
  onTestFinished(() => void [other.close(), line.close()]);
  const page = await visitors.open(`${line.url}/room/${room.id}`);
  await result(page).waitFor();
  for (const [name, wantsAgain] of [
    ['Play again', true],
    ['Withdraw vote', false],
  ] as const) {
    await button(page, name).waitFor();
    line.isDown = true;
    await button(page, name).dispatchEvent('click');
    await page.getByText('Reconnecting').waitFor();
    line.mend();
    await expect.poll(() => other.room.seats[1], PATIENTLY).toMatchObject({ isConnected: true, wantsAgain });
  }
});

test('a reload shows the last stored second without waiting for the room or the log', async () => {
  const room = await makeRoom(server.url);
  const bot = await new Guest(server.url, room).seated();
  onTestFinished(() => bot.close());
  const page = await visitors.open(room.url);
  await expect.poll(async () => (await stateOf(page)).tick, PATIENTLY).toBeGreaterThan(240);
  await page.route(`**/api/rooms/${room.id}`, () => {});
  await page.routeWebSocket(/socket/, (near) => {
    const far = near.connectToServer();
    near.onMessage((text) => JSON.parse(text).type === 'join' && far.send(text));
  });
  await page.reload();
  await page.getByText('Reconnecting. Your seat is kept.').waitFor();
  const { tick } = await stateOf(page);
  expect([tick > 0, tick % 60]).toEqual([true, 0]);
});

test('a reload that cannot fetch the game does not end the match', async () => {
  const room = await makeRoom(server.url);
  const bot = await new Guest(server.url, room).seated();
  onTestFinished(() => bot.close());
  const page = await visitors.open(room.url);
  await pullsOf(page, 0).toBeGreaterThan(0);
  bot.leave();
  const seated = page.waitForEvent('websocket').then((socket) => socket.waitForEvent('framesent'));
  await page.route('**/rules.js', (route) => seated.then(() => route.abort()), { times: 1 });
  await page.reload();
  await button(page, 'Try again').click();
  await untilReady(page);
  await page.keyboard.down('Space');
  await pullsOf(page, 1).toBeGreaterThan(0);
  expect((await server.info(room.replay)).status).toBe('recording');
});

test("a game's own site makes a room and plays in it", async () => {
  const page = await visitors.open(site.url);
  await site.play(page, TUG, { server: server.url, players: 2, setup: { ticks: 120 }, name: 'Ada'.repeat(99) }, 'join');
  await until(page, () => room.phase === 'lobby');
  const id = await page.evaluate(() => roomId);
  await page.evaluate(() => room.hold('pull', true));
  const other = await visitors.open(`${server.url}/room/${id}`);
  await until(page, () => room.verdict && room.phase === 'ended');

  const seen = await page.evaluate(() => ({ ...room.outcome, verdict: room.verdict, ownerLink: room.ownerLink }));
  expect(seen.verdict).toMatchObject({ id: await untilVerified(other), outcome: { score: seen.score } });
  expect(seen.score).toBeGreaterThan(0);
  const steps = await page.evaluate(() => shown.map(({ state, previous }) => state.tick - previous.tick));
  expect(new Set(steps)).toEqual(new Set([0, 1]));
  await expect(page.evaluate(() => room.hold('push', true))).rejects.toThrow(/push/);
  await expect(site.play(page, TUG, { server: server.url, id: 'a'.repeat(22) }, 'join')).rejects.toThrow(/room/);

  await page.goto(seen.ownerLink);
  await page.getByText('Rename').waitFor({ state: 'attached' });
});
