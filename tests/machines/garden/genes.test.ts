import { readFileSync } from 'node:fs';
import { encodeReplay, readReplay, record, start, verify } from 'retick';
import { describe, expect, test } from 'vitest';
import { digestOf } from '../../../engine/replay/digest.ts';
import { TOTEM_PLACE } from '../../../machines/garden/data/room.ts';
import game from '../../../machines/garden/game.ts';
import { generateRooms } from '../../../machines/garden/level/generate.ts';
import { placeTotem } from '../../../machines/garden/totem.ts';
import { startServer } from '../../support/server.ts';
import { startRun } from './run.ts';

const ANCESTOR = { level: 1, genes: { speed: 2, life: 3 } };

function atTotem(genes = ANCESTOR.genes, own = {}, seed = 1) {
  const run = startRun({}, seed);
  run.world.totem = { room: 0, ancestor: { level: 1, genes }, finder: 0, splice: null };
  Object.assign(run.player.genes, own);
  Object.assign(run.player, TOTEM_PLACE);
  run.play(1);
  return run;
}

function stepOffAndOn(run) {
  run.play(25, { left: true });
  run.play(25, { right: true });
}

describe('a totem', () => {
  test('of the latest death always stands on the path to the boss', () => {
    for (let seed = 0; seed < 300; seed++) {
      const level = 1 + (seed % 3);
      const rooms = generateRooms(seed, level);
      const latest = { level, genes: { dash: 1 } };
      const totem = placeTotem({ seed, level, ancestors: [{ ...ANCESTOR, level }, latest], rooms });
      // Each room's first door, by id, leads back toward the start.
      const path = [rooms.find(({ kind }) => kind === 'boss').id];
      while (path.at(-1) > 0) path.push(Math.min(...Object.values(rooms[path.at(-1)].doors)));
      expect(totem.ancestor).toEqual(latest);
      expect(path.slice(1)).toContain(totem.room);
    }
  });

  test("of an older death stands on about half of the seeds, and only on its ancestor's level", () => {
    const totemsOn = (level) =>
      Array.from({ length: 1000 }, (_, seed) =>
        placeTotem({ seed, level, ancestors: [ANCESTOR, { level: 3, genes: {} }], rooms: generateRooms(seed, level) }),
      ).filter(Boolean);
    const totems = totemsOn(1);
    expect(totems.length / 1000).toBeCloseTo(0.5, 1);
    expect(new Set(totems.map(({ room }) => room)).size).toBeGreaterThan(7);
    expect(totemsOn(2)).toEqual([]);
  });

  test('declined, changes nothing, and asks again only after a step away', () => {
    const run = atTotem();
    const genes = { ...run.player.genes };
    run.press('right');
    run.press('confirm');
    run.play(20);
    expect([run.seen('totem_declined').length, run.seen('totem_found').length]).toEqual([1, 1]);
    expect(run.player.genes).toEqual(genes);
    stepOffAndOn(run);
    expect(run.isIn('totemChoice.asking')).toBe(true);
  });

  test('splices once', () => {
    const run = atTotem();
    run.press('confirm');
    run.press('confirm');
    stepOffAndOn(run);
    expect([run.seen('genes_spliced').length, run.seen('totem_found').length]).toEqual([1, 1]);
  });

  test('sleeps while its room is locked', () => {
    const run = atTotem();
    run.press('right');
    run.press('confirm');
    run.command('go_to_room', 'fight');
    run.world.totem.room = run.world.room;
    run.play(1);
    Object.assign(run.player, TOTEM_PLACE);
    run.play(5);
    expect(run.seen('totem_found')).toHaveLength(1);
  });

  test("gives some of the ancestor's genes and takes some of the gardener's, at random and within range", () => {
    const theirs = { speed: 5, life: 3, map: 1 };
    const own = { dash: 2, shield: 1, life: 0, xp: 0, speed: 4, damage: 1, map: 0 };
    const results = new Set();
    for (let seed = 0; seed < 60; seed++) {
      const run = atTotem(theirs, own, seed);
      run.press('confirm');
      const [{ gained, lost }] = run.seen('genes_spliced');
      const expected = Object.keys(own).map((gene) => own[gene] + (gained[gene] ?? 0) - (lost[gene] ?? 0));
      expect(Object.values(run.player.genes)).toEqual(expected);
      expect(Object.keys(gained)).toHaveLength(2);
      expect({ speed: 1, life: 3, map: 1 }).toMatchObject(gained);
      expect([1, 2]).toContain(Object.keys(lost).filter((gene) => own[gene] > 0).length);
      results.add(expected.join());
    }
    expect(results.size).toBeGreaterThan(10);
  });
});

test.each([
  [[{ level: 1, genes: { speed: 6 } }], 'setup.ancestors[0].genes.speed must be a whole number from 0 to 5; got 6'],
  [[ANCESTOR, { level: 1, genes: { map: 2 } }], 'setup.ancestors[1].genes.map must be a whole number from 0 to 1'],
  [[{ level: 1, genes: { life: -1 } }], 'setup.ancestors[0].genes.life'],
  [[{ level: 1, genes: { damage: 1.5 } }], 'setup.ancestors[0].genes.damage'],
  [[{ level: 1, genes: { dash: '2' } }], 'setup.ancestors[0].genes.dash'],
  [[{ level: 1, genes: { wings: 1 } }], 'setup.ancestors[0].genes.wings is not a known key'],
  [[{ level: 4, genes: {} }], 'setup.ancestors[0].level must be a whole number from 1 to 3'],
  [[{ level: 1 }], 'setup.ancestors[0].genes is missing'],
  [[{ genes: {} }], 'setup.ancestors[0].level is missing'],
  [[{ ...ANCESTOR, tick: -1 }], 'setup.ancestors[0].tick'],
  [[{ ...ANCESTOR, replay: 7 }], 'setup.ancestors[0].replay'],
  [[null], 'setup.ancestors[0] must be an object'],
  [ANCESTOR, 'setup.ancestors must be a list'],
])('the ancestors %j are refused: %s', (ancestors, message) => {
  expect(() => start(game, { seed: 1, setup: { ancestors } })).toThrow(message);
});

describe('inheritance', () => {
  const died = (level, index) => ({
    replay: `run-${index}`,
    tick: 500,
    outcome: { score: 0, over: true, death: { level, tick: 440, cause: 'slug', genes: { life: index % 6 } } },
  });

  test('a death leaves its level, its moment and its genes in the outcome', () => {
    const run = startRun();
    Object.assign(run.player.genes, { speed: 2 });
    run.player.hearts = 1;
    run.shoot();
    run.until(() => run.simulation.over);
    const past = { replay: 'abc', tick: run.simulation.tick, outcome: run.simulation.outcome() };
    const genes = { dash: 0, shield: 0, life: 0, xp: 0, speed: 2, damage: 0, map: 0 };
    const [{ tick }] = run.seen('player_died');
    expect(game.inherit.setup([past])).toEqual({ ancestors: [{ level: 1, genes, replay: 'abc', tick }], trophies: [] });
  });

  test('genes from a command are not handed down', () => {
    const run = startRun();
    run.command('set_gene', 'damage', 5);
    run.player.hearts = 1;
    run.shoot();
    run.until(() => run.simulation.over);
    expect(game.inherit.setup([{ replay: 'abc', tick: 1, outcome: run.simulation.outcome() }])).toEqual({
      ancestors: [],
      trophies: [],
    });
  });

  test('keeps the last four deaths of each level, and comes out the same from its own sources', () => {
    const won = { replay: 'won', tick: 9, outcome: { score: 9, over: true, won: true } };
    const runs = [died(2, 0), won, ...[1, 2, 3, 4, 5, 6].map((index) => died(1, index))];
    const setup = game.inherit.setup(runs);
    const sources = game.inherit.sources(setup);
    expect(sources).toEqual(['won', 'run-0', 'run-3', 'run-4', 'run-5', 'run-6']);
    expect(game.inherit.setup(runs.filter(({ replay }) => sources.includes(replay)))).toEqual(setup);
  });

  test.each([
    [{}, true],
    [{ ancestors: [{ ...ANCESTOR, replay: 'abc', tick: 1 }], invulnerable: false }, true],
    [{ ancestors: [ANCESTOR] }, false],
    [{ season: 2 }, false],
    [{ season: 2, trophies: [{ season: 1, replay: 'abc' }] }, true],
    [{ season: 3, trophies: [{ season: 1, replay: 'abc' }] }, false],
    [{ invulnerable: true }, false],
    [{ autoplayMenus: true }, false],
  ])('%j is ranked: %s', (setup, isRanked) => {
    expect(game.ranked(setup)).toBe(isRanked);
  });

  test("a replay with a splice verifies on a server that has never seen the ancestor's run", async () => {
    const { replay } = readReplay(readFileSync(new URL('../../../replays/garden/death.retick', import.meta.url)));
    const { outcome } = verify(game, replay);
    const setup = game.inherit.setup([{ replay: digestOf(replay), tick: replay.ticks, outcome }]);
    const [{ level, genes }] = setup.ancestors;
    const hasTotemNearStart = (seed) =>
      placeTotem({ ...setup, seed, level, rooms: generateRooms(seed, level) }).room === 1 &&
      Object.keys(generateRooms(seed, level)[0].doors).length === 1;
    const seed = [...Array(500).keys()].find(hasTotemNearStart);
    const commands = [{ tick: 1, name: 'skip_to_level', args: [level] }];
    const splices = [];
    const onEvents = (events) => splices.push(...events.filter(({ type }) => type === 'genes_spliced'));
    const heir = record(game, {
      seed,
      setup: { ...setup, invulnerable: true },
      commands,
      ticks: 3000,
      bot: 'skilled',
      onEvents,
    });
    expect(Object.keys(splices[0].gained)).not.toEqual([]);
    expect(genes).toMatchObject(splices[0].gained);

    const server = await startServer();
    try {
      const id = await server.upload(encodeReplay(heir.replay));
      expect(await server.settled(id)).toMatchObject({ status: 'verified', outcome: heir.outcome });
    } finally {
      await server.close();
    }
  });
});
