import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { digestOf, encodeReplay } from '../../../engine/replay/index.ts';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import { loadGame } from '../../../server/cartridges/load.ts';
import { PASSING_REASONS, UNRANKED } from '../../../server/service/ranking/unranked.ts';
import { queuePending } from '../../../server/service/replays/sweep.ts';
import { openFile } from '../../../server/service/store/binding.ts';
import { prune } from '../../../server/service/store/prune.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { scratchFolder } from '../../support/cli.ts';
import { describeOnBoth } from '../../support/databases.ts';
import heir from '../../support/heir.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../../support/server.ts';
import { type PlayOptions, play, sendSession } from '../../support/sessions.ts';

const HEIR = join(PACKAGE_ROOT, 'tests/support/heir.ts');
const TOKEN = 'operator-token-0123456789';
const PATIENTLY = { timeout: 60_000 };

const playHeir = (options: PlayOptions = {}) => play({ game: heir, ...options });
const resume = ({ replay }, options: PlayOptions = {}) =>
  playHeir({ from: { replay, tick: replay.ticks }, ...options });
const claimOf = ({ replay, outcome }) => ({ replay: digestOf(replay), score: outcome.score });
const heirOf = (...ancestors) => playHeir({ setup: { ancestors: ancestors.map(claimOf) } });

describeOnBoth('ranking', (newDatabase) => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer({ games: [HEIR], shipped: false, token: TOKEN, database: await newDatabase() });
    return server.close;
  });

  const reasonOf = async ({ id }) => (await server.settled(id)).unranked;
  const send = async (run, secret = OWNER) => (await server.settled(await sendSession(server, run, secret))).unranked;
  const publish = (run, isPublic = true) => server.edit(run.id, { public: isPublic });
  const remove = (run, secret = OWNER) => server.send(`/api/replays/${run.id}`, { method: 'DELETE', secret });

  async function enter<Run>(run: Run) {
    await send(run);
    await publish(run);
    return run;
  }

  /** The leaderboard's entries with this run's seed. */
  async function placesOf({ replay }) {
    const { replays } = await server.json(`/api/games/heir/leaderboard?version=${replay.version}&limit=200`);
    return replays.filter(({ seed }) => seed === replay.seed).map(({ id }) => id);
  }

  /** Builds the game with one piece of its source replaced, and gives it to the server. */
  async function variant(text: string, replacement: string) {
    const folder = scratchFolder({ 'game.ts': readFileSync(HEIR, 'utf8').replace(text, replacement) });
    const cartridge = await buildCartridge(folder);
    await server.service.store.cartridges.put(cartridge, { title: 'Heir', served: false });
    return { game: loadGame(cartridge), cartridge: cartridge.hash };
  }

  describe('a resumed run', () => {
    test('keeps its place until the continuation is verified and published, and gets it back when that goes', async () => {
      const first = await enter(playHeir());
      const second = resume(first);
      await sendSession(server, second, OWNER, 0, 1);
      await publish(second);
      expect(await placesOf(first)).toEqual([first.id]);
      await publish(second, false);
      expect([await send(second), await reasonOf(first), await placesOf(first)]).toEqual([null, null, [first.id]]);
      await publish(second);
      expect([await reasonOf(first), await placesOf(first)]).toEqual([UNRANKED.resumed, [second.id]]);
      await publish(second, false);
      expect(await placesOf(first)).toEqual([first.id]);
      await publish(second);
      await remove(second);
      expect([await reasonOf(first), await placesOf(first)]).toEqual([null, [first.id]]);
      // Deleting an ending does not buy another try.
      expect(await send(resume(first, { style: 3 }))).toBe(UNRANKED.takeOver);
    });

    test('keeps its place when the continuation scores less, or does not verify', async () => {
      const fading = await variant('world.gold += 1;', 'world.gold += arguments[1].tick > 180 ? -1 : 1;');
      const first = await enter(playHeir(fading));
      const worse = await enter(resume(first, fading));
      expect(worse.outcome.score).toBeLessThan(first.outcome.score);
      expect([await reasonOf(worse), await placesOf(first)]).toEqual([UNRANKED.resumed, [first.id]]);

      const { replay } = resume(worse, fading);
      const broken = {
        id: await server.upload(encodeReplay({ ...replay, checkpoints: replay.checkpoints.map(() => 1) }), OWNER),
      };
      await publish(broken);
      expect([await reasonOf(broken), await placesOf(first)]).toEqual([UNRANKED.unverified, [first.id]]);
    });

    test('ranks with moves in both parts, unless it changes a move of the first', async () => {
      const moving = { ...(await variant('commands: {', 'moves: {')), moves: [{ player: 0, name: 'gift', args: [] }] };
      const [first, other] = [await enter(playHeir(moving)), await enter(playHeir(moving))];
      const second = await enter(resume(first, moving));
      expect([await reasonOf(second), await placesOf(first)]).toEqual([null, [second.id]]);

      const { replay } = resume(other, moving);
      const moves = replay.moves.with(0, { ...replay.moves[0], args: ['changed'] });
      const forged = { id: await server.upload(encodeReplay({ ...replay, moves }), OWNER) };
      expect(await reasonOf(forged)).not.toBeNull();
    });

    test('keeps its place when it is resumed twice, or from an earlier tick', async () => {
      const first = await enter(playHeir());
      const early = await enter(playHeir({ from: { replay: first.replay, tick: 120 } }));
      await sendSession(server, resume(first), OWNER, 0, 1);
      const again = await enter(resume(first, { style: 5 }));
      expect([await reasonOf(early), await reasonOf(again)]).toEqual([UNRANKED.rewound, UNRANKED.rewound]);
      expect(await placesOf(first)).toEqual([first.id]);
    });

    test('ranks though the continuation arrived before the last of the first part', async () => {
      const first = playHeir({ unfinished: true });
      const second = resume(first);
      await sendSession(server, first, OWNER, 0, 1);
      await sendSession(server, second, OWNER, 0, 1);
      await sendSession(server, first);
      expect(await send(second)).toBeNull();
      expect(await send(resume(second))).toBeNull();
    });
  });

  test('a copy that names another rules version does not rank there', async () => {
    const second = await variant('version: 1', 'version: 2');
    const original = await enter(playHeir());
    const copy = encodeReplay({ ...original.replay, version: 2, cartridge: second.cartridge });
    const verdict = await server.settled(await server.upload(copy, STRANGER));
    expect(verdict).toMatchObject({ status: 'verified', version: 2, unranked: UNRANKED.copy });
  });

  describe('an heir', () => {
    test('ranks though its ancestor was deleted by its owner, or pruned', async () => {
      const [deleted, pruned] = [playHeir(), playHeir()];
      for (const run of [deleted, pruned]) await send(run);
      await remove(deleted);
      await prune(server.service.store.db, Date.now() + 1, false);
      await expect(server.info(pruned.id)).rejects.toThrow('404');
      expect(await send(heirOf(deleted, pruned))).toBeNull();
      expect(await send(heirOf({ ...deleted, outcome: { score: 9999 } }))).toBe(UNRANKED.ancestors);
    });

    test('does not rank on a deleted run that was unranked, unverified, or struck off by the operator', async () => {
      const [practice, unverified, struck] = [playHeir({ setup: { practice: true } }), playHeir(), playHeir()];
      for (const run of [practice, struck]) await send(run);
      await sendSession(server, unverified, OWNER, 0, 3);
      await Promise.all([remove(practice), remove(unverified), remove(struck, TOKEN)]);
      for (const run of [practice, unverified, struck]) expect(await send(heirOf(run))).toBe(UNRANKED.ancestors);
    });

    test('cannot inherit twice from one run, nor from both parts of a resumed one', async () => {
      const first = playHeir();
      const second = resume(first);
      for (const run of [first, second]) await send(run);
      expect(await send(heirOf(second))).toBeNull();
      expect(await send(heirOf(second, second))).toBe(UNRANKED.ancestors);
      expect(await send(heirOf(first, second))).toBe(UNRANKED.ancestors);
    });

    test("ranks after a crash that came just after its ancestor's verdict", async () => {
      const elder = playHeir();
      const child = heirOf(elder);
      expect(await send(child)).toBe(UNRANKED.ancestors);
      const crash = vi.spyOn(server.service.store.rankings, 'release').mockRejectedValue(new Error('crashed'));
      await send(elder);
      await expect.poll(() => crash.mock.calls, PATIENTLY).toContainEqual([PASSING_REASONS, digestOf(elder.replay)]);
      crash.mockRestore();
      await queuePending(server.service);
      await expect.poll(() => reasonOf(child), PATIENTLY).toBeNull();
    });
  });

  describe('the forecast', () => {
    async function forecast({ id, replay: { seed, setup, parent } }, secret = OWNER, changes = {}) {
      const cartridge = server.service.catalog.games[0].cartridge.hash;
      const json = { id, cartridge, seed, setup, parent, usesCommands: false, ...changes };
      return (await server.send('/api/rank-forecast', { method: 'POST', json, secret })).json();
    }

    test('says before play what the verdict says after it', async () => {
      const own = await enter(playHeir());
      for (const [run, unranked, secret] of [
        [playHeir(), null],
        [playHeir({ seed: own.replay.seed, style: 1 }), UNRANKED.taken],
        [playHeir({ setup: { practice: true } }), UNRANKED.setup],
        [heirOf(own), null],
        [heirOf({ ...own, outcome: { score: 9999 } }), UNRANKED.ancestors],
        [resume(own), UNRANKED.takeOver, STRANGER],
        [playHeir({ from: { replay: own.replay, tick: 60 } }), UNRANKED.rewound],
        [resume(own), null],
        [resume(own, { style: 1 }), UNRANKED.rewound],
      ]) {
        expect(await forecast(run, secret)).toEqual({ unranked, awaitsAncestor: false });
        expect(await send(run, secret)).toBe(unranked);
        expect((await forecast(run, secret)).unranked).toBe(unranked);
      }
    });

    test('tells of commands and of an ancestor that may yet come, and refuses unknown code', async () => {
      expect(await forecast(heirOf(playHeir()))).toEqual({ unranked: UNRANKED.ancestors, awaitsAncestor: true });
      expect((await forecast(playHeir(), OWNER, { usesCommands: true })).unranked).toBe(UNRANKED.commands);
      expect((await forecast(playHeir(), OWNER, { cartridge: '0'.repeat(64) })).code).toBe('missing_cartridge');
    });
  });
});

test('an upgrade gives back a place that Resume took, and keeps both claims of a seed that two versions share', async () => {
  const released = readFileSync(join(PACKAGE_ROOT, 'tests/fixtures/released/store-1/store.sqlite'));
  const data = scratchFolder({ 'store.sqlite': released });
  const file = openFile(join(data, 'store.sqlite'));
  file.exec(`update replays set unranked = 'It was resumed, and the later replay ranks in its place.' where public = 1;
    insert into seeds select game, version + 1, seed, replay from seeds`);
  const claims = file.prepare('select game, version, seed, replay from seeds order by seed, version').all();
  file.close();
  const server = await startServer({ data, shipped: false });
  onTestFinished(server.close);
  const board = async () => (await server.json('/api/games/climb/leaderboard')).replays;
  await expect.poll(board, PATIENTLY).toMatchObject([{ title: 'Best ☃' }]);
  expect(
    await server.service.store.db.selectFrom('seeds').selectAll().orderBy('seed').orderBy('version').execute(),
  ).toMatchObject(claims);
});
