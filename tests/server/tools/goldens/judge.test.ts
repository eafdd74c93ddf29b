import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeGaps, findGaps } from '../../../../server/tools/goldens/coverage.ts';
import { explain } from '../../../../server/tools/goldens/explain.ts';
import { checkGoldensIgnore } from '../../../../server/tools/goldens/runner.ts';
import { ARENA, CLIMB } from '../../../support/cli.ts';
import { pool, project } from './project.ts';

const inTick = (code: string): [string, string] => [
  '{ inputs, random, emit }) {',
  `{ tick, inputs, random, emit }) { ${code}`,
];
const NEW_FIELD: [string, string] = ['coins: 0 }', 'coins: 0, glow: 1 }'];

describe('a planted change', () => {
  test('is caught at its own tick wherever it is, even if it heals before the next checkpoint', async () => {
    const climb = project(CLIMB);
    await climb.add({ ticks: 605 });
    for (const tick of [1, 59, 60, 61, 333, 600, 604, 605]) {
      climb.edit(inTick(`if (tick === ${tick}) world.coins += 50; if (tick === ${tick + 1}) world.coins -= 50;`));
      const result = await climb.test();
      expect(result).toMatchObject({ ok: false, tick, changes: [{ path: 'world.coins' }] });
      expect(result.changes[0]!.b).toBe(Number(result.changes[0]!.a) + 50);
    }
  });

  test('is caught in an event alone, and in how the outcome is worked out', async () => {
    const climb = project(CLIMB);
    const { summary } = await climb.add();
    climb.edit(['at: world.height', 'at: world.height + 1']);
    const tick = summary.recorded.reachedAt.coin_found;
    expect(await climb.test()).toMatchObject({
      ok: false,
      tick,
      kind: 'behaviour',
      changes: [{ path: 'events[0].at' }],
    });
    climb.edit(['score: world.coins', 'score: 2 * world.coins']);
    const { score } = summary.recorded.outcome;
    const changes = [{ path: 'outcome.score', a: score, b: 2 * score }];
    expect(await climb.test()).toMatchObject({ ok: false, tick: 600, kind: 'behaviour', changes });
  });

  test("is caught in a machine's timer that has yet to reach the world, and in the order of keys", async () => {
    const climb = project(CLIMB);
    const waiting = (state: string, delay: number): [string, string][] => [
      ['export default', "import { createMachine } from 'xstate';\nexport default"],
      [
        '  init:',
        `  machines: { fuse: createMachine({ initial: '${state}', states: { ${state}: { after: { ${delay}: {} } } } }) },\n  init:`,
      ],
    ];
    climb.edit(...waiting('lit', 60_000));
    await climb.add({ ticks: 70 });
    climb.edit(...waiting('burning', 60_000));
    expect((await climb.test()).ok).toBe(true);
    climb.edit(...waiting('lit', 90_000));
    expect(await climb.test()).toMatchObject({
      tick: 0,
      changes: [{ path: 'machines.fuse.timers[0].due', a: 3600, b: 5400 }],
    });
    climb.edit(...waiting('lit', 60_000), ['({ height:', '({ coins: 0, height:'], [', coins: 0 }', ' }']);
    expect(await climb.test()).toMatchObject({ tick: 0, changes: [{ path: 'world', kind: 'order' }] });
  });

  test("is caught in a timer's event, in a context and in a score, even between two checkpoints", async () => {
    const climb = project(CLIMB);
    const edits = ({ alarm = 'ring', mood = 1, bonus = 0 }): [string, string][] => [
      ['export default', "import { assign, createMachine, raise } from 'xstate';\nexport default"],
      [
        '  init:',
        `  machines: { bell: createMachine({ context: { mood: 0 }, entry: raise({ type: '${alarm}' }, { delay: 9000 }),
          after: { 100: { actions: assign({ mood: ${mood} }) }, 200: { actions: assign({ mood: 0 }) } } }) },\n  init:`,
      ],
      inTick('world.tick = tick;'),
      ['score: world.coins', `score: world.coins + (world.tick === 9 ? ${bonus} : 0)`],
    ];
    climb.edit(...edits({}));
    await climb.add({ ticks: 70 });
    for (const [change, tick, path] of [
      [{ alarm: 'buzz' }, 0, 'machines.bell.timers[2].event.type'],
      [{ mood: 2 }, 6, 'machines.bell.context.mood'],
      [{ bonus: 5 }, 9, 'outcome.score'],
    ] as const) {
      climb.edit(...edits(change));
      expect(await climb.test()).toMatchObject({ ok: false, tick, changes: [{ path }] });
    }
  });

  test('is explained with the states, the events, the outcome and a command', async () => {
    const arena = project(ARENA);
    const { summary } = await arena.add({
      script: { game: 'arena', seed: 1, setup: {}, ticks: 300, inputs: [], commands: [] },
    });
    arena.edit(['hp: 3', 'hp: 0']);
    const result = await arena.test();
    const text = explain(result, 60).join('\n');
    expect(result.tick).toBe(summary.recorded.reachedAt.wave_started);
    expect(text).toContain('world.score: expected 0, actual 3');
    expect(text).toContain('Machines, on both sides:\n  scene: playing\n  waves: attacking');
    expect(text).toContain(`${result.tick} wave_started wave=1`);
    expect(text).toMatch(
      /Outcome:\n {2}expected {2}300 ticks \(0:05\), score 0\n {2}actual {4}300 ticks \(0:05\), score [1-9]/,
    );
    expect(text).toMatch(
      /Compare: npx retick diff \S+run\.retick --against \S+game\.ts --cartridges \S+cartridges --open$/,
    );
  });

  test("in a machine's delay is traced back to the timer", async () => {
    const arena = project(ARENA);
    const { summary } = await arena.add({
      script: { game: 'arena', seed: 1, setup: {}, ticks: 300, inputs: [], commands: [] },
    });
    arena.edit(['250:', '300:']);
    const started = summary.recorded.reachedAt.wave_started!;
    expect(await arena.test()).toMatchObject({ ok: false, tick: started + 15, earlier: { tick: started } });
  });

  test('is still caught when the frozen cartridge is gone, at a checkpoint', async () => {
    const climb = project(CLIMB);
    await climb.add();
    rmSync(join(climb.dir, 'cartridges'), { recursive: true });
    climb.edit(inTick('if (tick === 100) world.coins += 1;'));
    expect(await climb.test(['world.coins'])).toMatchObject({
      ok: false,
      tick: 120,
      problem: expect.stringContaining('is missing'),
    });
  });
});

describe('a harmless change', () => {
  test('of a state name passes', async () => {
    const arena = project(ARENA);
    await arena.add();
    arena.edit(["PAUSE: 'paused'", "PAUSE: 'halted'"], ['paused: {', 'halted: {']);
    expect(await arena.test()).toMatchObject({ ok: true, tick: null, changes: [] });
  });

  test('of a new field is classed as state only, listed apart, and can be ignored', async () => {
    const climb = project(CLIMB);
    await climb.add();
    climb.edit(NEW_FIELD);
    const result = await climb.test();
    expect(result).toMatchObject({ ok: false, tick: 0, kind: 'state' });
    expect(explain(result, 60).slice(0, 2)).toEqual(['Fields on one side only:', '  world.glow: only in actual, 1']);
    expect(await climb.test(['world.glow'])).toMatchObject({ ok: true });
  });

  test('can be ignored in the outcome too, and a mistyped path gets a warning', async () => {
    const climb = project(CLIMB);
    await climb.add();
    climb.edit(['coins: 0 }', 'coins: 0, glow: 1 }'], ['score: world.coins', 'stars: 1, score: world.coins']);
    const ignore = ['world.glow', 'world.glwo', 'outcome.stars'];
    const run = await climb.run(ignore);
    expect(run.result.ok).toBe(true);
    expect(await checkGoldensIgnore(pool, [run], ignore)).toEqual([
      'The ignored path "world.glwo" matches nothing in the goldens that ran.',
    ]);
  });

  test('does not hide a later change in behaviour', async () => {
    const climb = project(CLIMB);
    await climb.add();
    climb.edit(NEW_FIELD, inTick('if (tick === 500) world.coins += 1;'));
    expect(await climb.test()).toMatchObject({ ok: false, tick: 0, kind: 'behaviour' });
    expect(await climb.test(['world.glow'])).toMatchObject({
      ok: false,
      tick: 500,
      changes: [{ path: 'world.coins' }],
    });
  });
});

describe('a golden', () => {
  test('fails if it misses an event that its summary states, however the summary is typed', async () => {
    const arena = project(ARENA);
    const { summaryFile } = await arena.add();
    const typed = readFileSync(summaryFile, 'utf8')
      .replace(
        '"reach": [',
        '"reach": [ // later waves\n "wave_started: wave = 99", "machine.transition:key=waves,to=attacking",',
      )
      .replaceAll('\n', '\r\n');
    writeFileSync(summaryFile, `\uFEFF${typed}`);
    expect(await arena.test()).toMatchObject({ ok: false, unreached: ['wave_started: wave = 99'] });
  });

  test('that is cut, or has a mistyped or missing summary, is an error that names the file', async () => {
    const climb = project(CLIMB);
    const { summaryFile, replayFile } = await climb.add();
    await climb.add({ name: 'other', seed: 8 });
    writeFileSync(summaryFile, readFileSync(summaryFile, 'utf8').replace('"reach"', '"titel": "x", "reach"'));
    await expect(climb.test()).rejects.toThrow(/run\.golden\.json: titel is not a known key/);
    writeFileSync(replayFile, readFileSync(replayFile).subarray(0, -30));
    await expect(climb.test()).rejects.toThrow(/run\.retick is cut short/);
    rmSync(summaryFile);
    await expect(climb.test()).rejects.toThrow(/run\.retick has no run\.golden\.json/);
  });

  test('whose summary is not UTF-8 is refused', async () => {
    const climb = project(CLIMB);
    const { summaryFile } = await climb.add({ title: 'Zoë' });
    writeFileSync(summaryFile, readFileSync(summaryFile, 'utf8'), 'latin1');
    await expect(climb.test()).rejects.toThrow(/run\.golden\.json: This is not UTF-8/);
  });

  test('cannot have a name that another system would take for another file', async () => {
    const climb = project(CLIMB);
    await climb.add({ name: 'Côte' });
    for (const name of ['côte', 'CÔTE', 'Côte'.normalize('NFD')])
      await expect(climb.add({ name, seed: 8, force: true })).rejects.toThrow(/the same file as \S+Côte\.retick/);
    await expect(climb.add({ name: 'Aux' })).rejects.toThrow('Windows keeps that name');
  });

  test('whose long texts differ at the end shows where they do', async () => {
    const climb = project(CLIMB);
    const saying = (end: string) => inTick(`if (tick === 5) emit({ type: 'said', text: 'x'.repeat(300) + '${end}' });`);
    climb.edit(saying('old'));
    await climb.add();
    climb.edit(saying('new'));
    const text = explain(await climb.test(), 60).join('\n');
    expect(text).toMatch(/events\[0\]\.text: expected "x+\.{3}x+old", actual "x+\.{3}x+new"/);
    expect(text).toMatch(/First event that differs:\n.+xold"\n.+xnew"/);
  });

  test('whose button is gone cannot be played, and says why', async () => {
    const climb = project(CLIMB);
    await climb.add();
    climb.edit(["['up', 'down']", "['up']"]);
    expect(await climb.test()).toMatchObject({ ok: false, problem: expect.stringContaining('unknown button "down"') });
  });
});

test('coverage names what no golden of a game reaches', async () => {
  const arena = project(ARENA);
  const script = { game: 'arena', seed: 1, setup: {}, ticks: 200, commands: [] };
  await arena.add({ script: { ...script, inputs: [] } });
  await arena.add({ name: 'pause', script: { ...script, inputs: [{ tick: 5, player: 0, held: ['pause'] }] } });
  const [run, pause] = [await arena.test(), await arena.test([], 'pause')];
  expect(findGaps([run])[0]).toMatchObject({ machine: 'scene', unreachedStates: ['paused'] });
  expect(describeGaps(findGaps([run, pause]))).toEqual([
    'arena scene: 2 of 2 states, 1 of 2 transitions',
    '  no golden takes paused: PAUSE',
    'arena waves: 2 of 2 states, 2 of 3 transitions',
    '  no golden takes resting: after rest #2',
  ]);
});
