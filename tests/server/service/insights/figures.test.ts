import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { InsightsRoutes } from '../../../../server/protocol/types.ts';
import { MAX_VISITORS_NEW_PATHS } from '../../../../server/service/insights/insights.ts';
import { HOSTILE, startCave } from '../../../support/insights.ts';
import { inspectorOf } from '../../../support/queries.ts';
import { OWNER, type Sending, STRANGER } from '../../../support/server.ts';

const ROUTE = '/api/games/cave/insights';
const AREA = 'left=-0.5&top=-0.5&width=32&height=16';
/** A request that came through a proxy is not the operator's. */
const VISITOR: Sending = { headers: { via: '1.1 proxy' } };

let cave: Awaited<ReturnType<typeof startCave>>;
let runs: ((typeof cave.runs)[number] & Awaited<ReturnType<typeof inspectorOf>>)[];

async function whole<Name extends keyof InsightsRoutes>(name: Name, query = '', sending?: Sending) {
  for (;;) {
    const answer: InsightsRoutes[Name]['answer'] = await cave.server.json(`${ROUTE}/${name}?${query}`, sending);
    if (!answer.tally.playing && answer.tally.waiting === 0) return answer;
  }
}

const eventsOf = (type: string, among = runs) =>
  among.flatMap(({ id, events }) =>
    events.filter((event) => event.type === type).map((event) => ({ ...event, replay: id })),
  );
const countsOf = (spots: { x: number; y: number }[]) => {
  const counts: Record<string, number> = {};
  for (const { x, y } of spots) counts[`${x} ${y}`] = (counts[`${x} ${y}`] ?? 0) + 1;
  return counts;
};
const cellsOf = ({ cells }: InsightsRoutes['heat']['answer']) =>
  Object.fromEntries(cells.map(({ column, row, count }) => [`${column} ${row}`, count]));
const placesOf = (hits: { replay: string; tick: number }[]) =>
  hits.map(({ replay, tick }) => `${replay} ${tick}`).sort();

beforeAll(async () => {
  cave = await startCave();
  runs = [];
  for (const run of cave.runs) runs.push({ ...run, ...(await inspectorOf(cave.server.service, run.id)) });
});
afterAll(() => cave.close());

describe("the figures equal those computed from the inspector's events", () => {
  test('the funnel, the lengths and the tally', async () => {
    const { tally, funnel, lengths, players } = await whole('summary');
    expect(tally).toMatchObject({ total: 6, counted: 5, skipped: 1, notes: [{ example: cave.skipped }] });
    expect(players).toEqual({ person: 0, bot: 4, script: 1 });
    expect(funnel.map(({ type }) => type).sort()).toEqual(['boss_arrived', 'died', 'won']);
    for (const { type, times } of funnel) {
      const byRun = runs.map((run) => eventsOf(type, [run]));
      const expected = Array.from({ length: Math.max(...byRun.map(({ length }) => length)) }, (_, time) => {
        const arrivals = byRun.flatMap((events) => events[time] ?? []).sort((a, b) => a.tick - b.tick);
        const { tick } = arrivals[Math.ceil(arrivals.length / 2) - 1];
        const replay = expect.toBeOneOf(arrivals.filter((other) => other.tick === tick).map(({ replay }) => replay));
        return { runs: arrivals.length, seconds: tick / 60, example: { replay, tick } };
      });
      expect(times).toEqual(expected);
    }
    const byLength = runs.toSorted((a, b) => a.ticks - b.ticks);
    expect(lengths).toEqual(
      byLength.map(({ id, ticks }, place) => ({ replay: id, tick: ticks, seconds: ticks / 60, runs: 5 - place })),
    );
  });

  test('a heat map of an event, whose spots name a moment at which it happened there', async () => {
    const deaths = eventsOf('died');
    expect(deaths.length).toBeGreaterThan(10);
    const heat = await whole('heat', `event=died&${AREA}`);
    expect(cellsOf(heat)).toEqual(countsOf(deaths));
    for (const { replay, tick, column, row } of heat.cells)
      expect(deaths).toContainEqual(expect.objectContaining({ replay, tick, x: column, y: row }));
    const odd = await whole('heat', `event=died&${AREA}&where=${encodeURIComponent(`cause=${HOSTILE}`)}`);
    expect(cellsOf(odd)).toEqual(countsOf(deaths.filter(({ cause }) => cause === HOSTILE)));
    const half = await whole('heat', 'event=died&left=-0.5&top=-0.5&width=32&height=8');
    expect(half.outside).toBe(deaths.filter(({ y }) => y >= 8).length);
  });

  test('a heat map of a sampled position', async () => {
    const { cells } = await whole('heat', `path=player.x,player.y&${AREA}`);
    const samples = runs.reduce((sum, { ticks }) => sum + Math.floor(ticks / 30), 0);
    expect(cells.reduce((sum, { count }) => sum + count, 0)).toBe(samples);
    const { replay, tick, column, row } = cells[0]!;
    const { world } = await runs.find(({ id }) => id === replay)!.stateAt(tick);
    expect(world.player).toEqual({ x: column, y: row });
  });

  test.each([
    ['after', 0, 30],
    ['before', -30, 0],
    ['around', -30, 30],
  ])("a death within half a second %s a boss's arrival", async (when, least, most) => {
    const isNear = (death) =>
      eventsOf('boss_arrived').some(
        ({ replay, tick }) => replay === death.replay && death.tick - tick >= least && death.tick - tick <= most,
      );
    const expected = eventsOf('died').filter(isNear);
    expect(expected.length).toBeGreaterThan(0);
    const found = await whole('moments', `find=died&near=boss_arrived&seconds=0.5&when=${when}`);
    expect(placesOf(found.hits)).toEqual(placesOf(expected));
    expect([found.count, found.runs]).toEqual([expected.length, new Set(expected.map(({ replay }) => replay)).size]);
  });

  test('the runs that reached each state, and the time spent there', async () => {
    const [{ states }] = (await whole('states')).machines;
    expect(states.map(({ path }) => path)).toEqual(['digging', 'down', 'down.dazed', 'down.rising', 'never']);
    for (const { path, runs: reached, seconds } of states) {
      const ticksThere = runs.map((run) => {
        const transitions = eventsOf('machine.transition', [run]);
        let sum = 0;
        for (let tick = 0; tick < run.ticks; tick++) {
          const { to } = transitions.findLast((transition) => transition.tick <= tick);
          if (`${to.down ? `down.${to.down}` : to}.`.startsWith(`${path}.`)) sum++;
        }
        return sum;
      });
      expect([path, reached]).toEqual([path, ticksThere.filter(Boolean).length]);
      expect(seconds).toBeCloseTo(ticksThere.reduce((sum, ticks) => sum + ticks) / 60);
    }
  });

  test.each([
    ['version=1', [0, 1]],
    ['playedBy=script', [4]],
    ['playedBy=bot&version=2', [2, 3]],
    [`label=${encodeURIComponent(`build=${HOSTILE}`)}`, [2]],
    ['since=2001-01-01&until=9999-01-01', [0, 1, 2, 3, 4]],
    ['until=2001-01-01', []],
    ['since=9999-01-01', []],
  ])('the filter %s', async (filter, places) => {
    const { lengths } = await whole('summary', filter);
    expect(lengths.map(({ replay }) => replay).sort()).toEqual(places.map((place) => runs[place]!.id).sort());
  });
});

describe('who sees what', () => {
  test.each([
    ['nobody', undefined, [0, 2]],
    ['an owner', STRANGER, [0, 2, 4]],
  ])('%s gets figures only from runs that they could list', async (_, secret, places) => {
    const sending = { ...VISITOR, secret };
    const listable = places.map((place) => runs[place]!);
    const offer = await cave.server.json(ROUTE, sending);
    expect(offer).toMatchObject({ runs: places.length, versions: [2, 1], labels: [`build=${HOSTILE}`] });
    const answers = await Promise.all([
      whole('summary', '', sending),
      whole('heat', `event=died&${AREA}`, sending),
      whole('heat', 'path=player.x,player.y', sending),
      whole('moments', 'find=died', sending),
      whole('states', '', sending),
    ]);
    for (const { tally } of answers) expect(tally).toMatchObject({ total: places.length, skipped: 0, notes: [] });
    for (const { id } of runs) expect(JSON.stringify(answers).includes(id)).toBe(listable.some((run) => run.id === id));
    const deaths = eventsOf('died', listable);
    expect(cellsOf(answers[1])).toEqual(countsOf(deaths));
    expect(answers[0].events.find(({ type }) => type === 'died')?.count).toBe(deaths.length);
  });

  test('a visitor may sample only a few new paths', async () => {
    const statuses = [];
    for (let path = 0; path <= MAX_VISITORS_NEW_PATHS; path++)
      statuses.push((await cave.server.send(`${ROUTE}/heat?path=a${path},b&until=2001-01-01`, VISITOR)).status);
    expect([statuses[0], statuses.at(-1)]).toEqual([200, 429]);
  });

  test("SQL is the operator's, is one SELECT, and gives a CSV that holds no formula", async () => {
    const ask = (json: object, sending?: Sending) =>
      cave.server.send('/api/query', { method: 'POST', json, ...sending });
    expect((await ask({ sql: 'select 1' }, { ...VISITOR, secret: OWNER })).status).toBe(403);
    expect((await ask({ sql: 'drop table replays' })).status).toBe(400);
    const { rows } = await (await ask({ sql: "select count(*) from events where type = 'died'" })).json();
    expect(rows).toEqual([[eventsOf('died').length]]);
    const csv = await ask({ sql: 'select max(title) as title from replays', format: 'csv' });
    expect(await csv.text()).toContain("'=<img");
  });

  test.each([
    ['/heat', 400, 'either an event or a path'],
    ['/heat?path=x', 400, 'Give two paths'],
    ['/heat?event=died&width=3', 400, 'width and height'],
    ['/summary?label=build', 400, 'is no label'],
    ['/summary?since=yesterday', 400, 'since'],
    ['/../../mine/insights', 404, 'no game'],
  ])('%s is refused with its cause', async (path, status, cause) => {
    const response = await cave.server.send(ROUTE + path);
    expect([response.status, (await response.json()).message]).toEqual([status, expect.stringContaining(cause)]);
  });
});

test('a run that is unpublished leaves what visitors see, and one that is deleted leaves every answer and file', async () => {
  const { server } = cave;
  const { id } = runs[2]!;
  const rest = runs.filter((run) => run.id !== id);
  await server.edit(id, { public: false });
  expect(placesOf((await whole('moments', 'find=died', VISITOR)).hits)).toEqual(placesOf(eventsOf('died', [runs[0]!])));

  const derived = join(server.data, 'derived');
  const filesNaming = () =>
    readdirSync(derived, { recursive: true, withFileTypes: true }).filter(
      (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(id),
    );
  const cached = () =>
    server.service.store.db.selectFrom('probe_results').selectAll().where('replay', '=', id).execute();
  await whole('summary');
  expect([filesNaming().length > 0, (await cached()).length > 0]).toEqual([true, true]);
  await server.send(`/api/replays/${id}`, { method: 'DELETE', secret: OWNER });
  expect([filesNaming(), await cached()]).toEqual([[], []]);
  const answers = [await whole('summary'), await whole('states'), await whole('heat', 'path=player.x,player.y')];
  expect(JSON.stringify(answers)).not.toContain(id);
  expect(cellsOf(await whole('heat', `event=died&${AREA}`))).toEqual(countsOf(eventsOf('died', rest)));
  expect((await server.json(ROUTE)).labels).toEqual(['build=unreleased']);
});
