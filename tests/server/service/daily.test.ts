import { readFileSync } from 'node:fs';
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { digestOf, encodeChunks } from '../../../engine/replay/index.ts';
import { Playback, Recorder, recordBranch } from '../../../engine/run/index.ts';
import { loadGame } from '../../../server/cartridges/load.ts';
import { newId } from '../../../server/protocol/ids.ts';
import { UNRANKED } from '../../../server/service/ranking/unranked.ts';
import { queuePending } from '../../../server/service/replays/sweep.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import walk from '../../fixtures/play/walk/game.ts';
import { scratchFolder } from '../../support/cli.ts';
import { describeOnBoth } from '../../support/databases.ts';
import { type Press, shifted, steering } from '../../support/hands.ts';
import { WALK } from '../../support/playing.ts';
import { startServer, type TestServer } from '../../support/server.ts';
import { sendSession } from '../../support/sessions.ts';

const DAY_MILLISECONDS = 86_400_000;
let people = 0;
const newPerson = () => `the-secret-of-person-${++people}`;
const hands = (seed: number) => steering(seed, ['right', 'up', 'down'], 1200);

/** A session of these presses, in a chunk for each five seconds. */
function play(presses: Press[], { game = walk, resumes = undefined, unfinished = false, ...options }) {
  const fast = { mode: 'fast', ...options };
  const keyframe = resumes && Playback.start(game, resumes).runTo(resumes.ticks).simulation.keyframe();
  const recorder = resumes ? recordBranch(game, resumes, keyframe, fast) : Recorder.start(game, fast);
  const chunks = [];
  for (let tick = 1; tick <= Math.max(60, ...presses.map(({ to }) => to)); tick++) {
    const held = presses.filter(({ from, to }) => from <= tick && tick < to);
    recorder.tick([Object.fromEntries(held.map(({ button }) => [button, true]))]);
    if (tick % 300 === 0) chunks.push(recorder.flush());
  }
  if (!unfinished) recorder.quit();
  chunks.push(recorder.flush());
  return {
    id: newId(),
    chunks: chunks.filter(Boolean),
    replay: recorder.replay,
    score: recorder.simulation.outcome().score,
  };
}

describeOnBoth('one seed for many people', (newDatabase) => {
  let server: TestServer;
  let database: string | undefined;
  let seeds = 100;
  beforeAll(async () => {
    database = await newDatabase();
    server = await startServer({ games: [WALK], shipped: false, database });
    return server.close;
  });
  afterEach(() => vi.useRealTimers());

  const daily = (from = server) => from.json('/api/games/walk/daily');
  const board = (query: string) => server.json(`/api/games/walk/leaderboard?${query}`);
  const idsOn = async (query: string) => (await board(query)).replays.map(({ id }) => id);
  const reasonOf = async ({ id }) => (await server.settled(id)).unranked;

  /** Sends and publishes a run, and gives why it does not rank. */
  async function enter(run, secret = newPerson()) {
    await server.settled(await sendSession(server, run, secret));
    return (await server.edit(run.id, { public: true }, secret)).unranked;
  }

  test("the day's board holds each player's best try, and keeps it when the day is over", async () => {
    const twin = await startServer({ games: [WALK], shipped: false, database, data: server.data });
    onTestFinished(twin.close);
    const [today, ...others] = await Promise.all([daily(), daily(twin), daily(), daily(twin)]);
    expect(others).toEqual([today, today, today]);
    const { seed, day } = today;
    const [worst, middle, best] = [1, 2, 3].map((n) => play(hands(n), { seed })).sort((a, b) => a.score - b.score);
    const ada = newPerson();
    const elsewhere = play(hands(1), { seed: ++seeds });
    expect([await enter(worst, ada), await enter(middle), await enter(elsewhere)]).toEqual([null, null, null]);
    expect(await idsOn('day=today')).toEqual([middle.id, worst.id]);

    await server.settled(await sendSession(server, best, ada));
    expect(await server.json(`/api/replays/${best.id}/places`, { secret: ada })).toMatchObject({
      day,
      daily: { rank: 1, of: 2 },
      allTime: { rank: 1, of: 3 },
      best: { id: worst.id, score: worst.score },
    });
    await server.edit(best.id, { public: true }, ada);
    expect([await idsOn('day=today'), await reasonOf(worst)]).toEqual([[best.id, middle.id], UNRANKED.bettered]);
    const earlier = [{ replay: digestOf(middle.replay), tick: middle.replay.ticks }];
    expect(await enter(play(hands(4), { seed, setup: { earlier } }))).toBe(UNRANKED.dailyHeir);

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * DAY_MILLISECONDS, shouldAdvanceTime: true });
    const later = await daily();
    expect(later.seed).not.toBe(seed);
    const late = play(hands(5), { seed });
    expect([await enter(late), await enter(play(hands(6), { seed }), ada)]).toEqual([null, UNRANKED.taken]);
    expect(await board('day=today')).toMatchObject({ replays: [], day: later.day, days: [later.day, day] });
    expect(await idsOn(`day=${day}`)).toEqual([best.id, middle.id]);
    expect(await idsOn('')).toContain(late.id);
    expect((await server.send('/api/games/walk/leaderboard?day=soon')).status).toBe(400);
    expect((await server.send('/api/games/chess/daily')).status).toBe(404);
  });

  test('a copy stays out though it pauses between any two presses, has no input, or outlives its original', async () => {
    const seed = ++seeds;
    const owner = newPerson();
    const original = play(hands(1), { seed });
    expect([await enter(original, owner), await enter(play(hands(2), { seed }))]).toEqual([null, null]);
    // Each pause is of another length, and ends a tick before the next press.
    let delay = 0;
    const paused = hands(1).flatMap((press, index) => {
      const start = press.from - 1 + delay;
      delay += 10 + 7 * index;
      const pauses = [start, press.from - 1 + delay].map((from) => ({ button: 'pause', from, to: from + 1 }));
      return [...pauses, ...shifted([press], delay)];
    });
    const copy = play(paused, { seed });
    expect([copy.score, await enter(copy)]).toEqual([original.score, UNRANKED.copy]);
    expect(await enter(play([], { seed }))).toBe(UNRANKED.copy);
    await server.send(`/api/replays/${original.id}`, { method: 'DELETE', secret: owner });
    expect(await enter(play(hands(1), { seed }))).toBe(UNRANKED.copy);
    expect(await enter(play(hands(3), { seed }))).toBeNull();
  });

  test('a seed is closed once its only run is deleted', async () => {
    const [seed, owner] = [++seeds, newPerson()];
    const only = play(hands(1), { seed });
    await enter(only, owner);
    await server.send(`/api/replays/${only.id}`, { method: 'DELETE', secret: owner });
    expect(await enter(play(hands(1), { seed }))).toBe(UNRANKED.closed);
  });

  test('a copier who opens a session first, and also ends it first, does not displace the original', async () => {
    const [seed, owner, copier] = [++seeds, newPerson(), newPerson()];
    const original = play(hands(1), { seed });
    const recorder = Recorder.start(walk, { seed });
    recorder.tick([{}]);
    const copy = { id: newId(), chunks: [recorder.flush(), encodeChunks(original.replay, 1)] };
    await sendSession(server, copy, copier, 0, 1);
    await sendSession(server, original, owner, 0, 3);
    await sendSession(server, copy, copier, 1);
    expect(await server.settled(copy.id)).toMatchObject({ status: 'verified', unranked: UNRANKED.copy });
    expect(await enter(original, owner)).toBeNull();
  });

  test("a resume launders no copy, and is not taken for a copy of its own past's copy", async () => {
    const [seed, owner, copier] = [++seeds, newPerson(), newPerson()];
    const [first, copy] = [1, 1].map((n) => play(hands(n), { seed, unfinished: true }));
    await sendSession(server, first, owner);
    await sendSession(server, copy, copier);
    const [laundered, second] = [2, 3].map((n) => play(hands(n), { resumes: first.replay }));
    expect([await enter(laundered, copier), await enter(second, owner)]).toEqual([
      UNRANKED.doubtfulPast,
      UNRANKED.doubtfulPast,
    ]);
    // As the sweep does to a session that has been silent for five minutes.
    for (const { id } of [copy, first]) await server.service.store.replays.pause(id);
    await queuePending(server.service);
    expect(await reasonOf(copy)).toBe(UNRANKED.copy);
    await expect.poll(() => reasonOf(second), { timeout: 60_000 }).toBeNull();
    await expect.poll(() => reasonOf(laundered), { timeout: 60_000 }).toBe(UNRANKED.copy);
  });

  test('each mode has a leaderboard of its own, and a name stays one line of text', async () => {
    const source = readFileSync(WALK, 'utf8').replace('over: world.done', 'over: world.done, mode: world.setup.name');
    const cartridge = await buildCartridge(scratchFolder({ 'game.ts': source }));
    await server.service.store.cartridges.put(cartridge, { title: 'Walk', served: false });
    const options = { game: loadGame(cartridge), cartridge: cartridge.hash };
    const meta = { playerName: `<b>Ada</b>\n\u202e${'a'.repeat(40)}` };
    const [endless, odd] = ['endless', 'Not a mode!'].map((name) =>
      play(hands(1), { ...options, seed: ++seeds, setup: { name }, meta }),
    );
    const owner = newPerson();
    for (const run of [endless, odd]) await enter(run, owner);
    expect(await board('mode=endless')).toMatchObject({
      modes: ['endless'],
      replays: [{ id: endless.id, mode: 'endless', name: `<b>Ada</b> ${'a'.repeat(13)}` }],
    });
    expect(await idsOn('')).toContain(odd.id);
    expect(await idsOn('')).not.toContain(endless.id);
    expect((await server.json(`/api/replays/${endless.id}/places`, { secret: owner })).best).toBeNull();
    expect((await server.edit(odd.id, { name: ' ' }, owner)).name).toBeNull();
    await expect(server.edit(odd.id, { name: 'a'.repeat(25) }, owner)).rejects.toThrow('400');
  });
});
