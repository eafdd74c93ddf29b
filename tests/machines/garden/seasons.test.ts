import { expect, test } from 'vitest';
import { Simulation } from '../../../engine/tick/simulation.ts';
import game from '../../../machines/garden/game.ts';
import { inheritsTask } from '../../../server/service/ranking/tasks.ts';
import { buildCartridge } from '../../../server/tools/build/build.ts';
import { unarmedRun } from './run.ts';

const won = (season, replay) => ({ replay, tick: 9, outcome: { score: 9, over: true, won: true, season } });

test('a win opens the next season, which the title offers first', () => {
  const seasonAfter = (runs, ...buttons) => {
    const simulation = Simulation.start(game, { seed: 1, setup: game.inherit.setup(runs) });
    for (const button of buttons)
      for (const isDown of [true, false]) simulation.next([{ ...simulation.inputs[0], [button]: isDown }], []);
    return simulation.outcome().season;
  };
  expect(seasonAfter([], 'right')).toBe(1);
  expect(seasonAfter([won(1, 'a')], 'right')).toBe(2);
  expect(seasonAfter([won(1, 'a')], 'left', 'confirm', 'right')).toBe(1);
  expect(seasonAfter([won(2, 'a'), won(1, 'b')])).toBe(3);
  expect(seasonAfter([won(3, 'a')])).toBe(3);
});

test('each season has more and tougher pests, more hail, and a leaderboard of its own', () => {
  const figures = [1, 2, 3].map((season) => {
    const run = unarmedRun({ season, invulnerable: true });
    run.command('skip_to_level', 3);
    run.command('go_to_room', 'fight');
    const { world } = run;
    const [count, hp] = [world.pests.length, world.pests[0].hp];
    world.pests = [run.dummy(300)];
    run.play(1000);
    return {
      count,
      hp,
      hail: run.seen('player_hurt').filter(({ cause }) => cause === 'hail').length,
      mode: run.simulation.outcome().mode,
    };
  });
  expect(figures).toMatchObject([
    { hail: 0, mode: undefined },
    { hail: 3, mode: 'season-2' },
    { hail: 5, mode: 'season-3' },
  ]);
  for (const key of ['count', 'hp']) {
    expect(figures[1][key]).toBeGreaterThan(figures[0][key]);
    expect(figures[2][key]).toBeGreaterThan(figures[1][key]);
  }
});

test('the server takes a trophy only for the win that it names, and a setup with none may leave the list out', async () => {
  const cartridge = await buildCartridge('garden');
  const follows = (setup, run) => inheritsTask.run({ cartridge, setup, runs: [run] });
  const unfinished = { replay: 'a', tick: 9, outcome: { score: 0, over: false } };
  const trophy = (season) => ({ trophies: [{ season, replay: 'a' }] });
  expect([follows(trophy(1), won(1, 'a')), follows(trophy(2), won(1, 'a'))]).toEqual([true, false]);
  expect([follows(trophy(1), unfinished), follows({ ancestors: [] }, unfinished)]).toEqual([false, true]);
});
