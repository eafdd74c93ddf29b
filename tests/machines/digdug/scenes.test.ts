import { describe, expect, test } from 'vitest';
import game from '../../../machines/digdug/game.ts';
import { Run, stage } from './stage.ts';

const isIdle = ({ simulation }) => game.idle(simulation.world, simulation.machines);

describe('menus', () => {
  test.each(['confirm', 'pump'])('%s starts round 1, which plays after a second and a half', (key) => {
    const run = new Run().wait(100);
    expect([run.scene, isIdle(run)]).toEqual(['menu', true]);
    expect([run.hold(key).scene, isIdle(run)]).toEqual(['ready', false]);
    expect(run.until(() => run.scene === 'playing')).toBe(90);
    expect(run.world).toMatchObject({ round: 1, lives: 3, score: 0 });
  });

  test.each(['confirm', 'pump', 'pause'])('%s leaves the credits', (key) => {
    const run = new Run().tap('up').tap('confirm');
    expect([run.scene, isIdle(run)]).toEqual(['credits', true]);
    expect([run.tap(key).scene, run.world.cursor]).toEqual(['menu', 0]);
  });

  test('the cursor wraps', () => {
    const run = new Run();
    expect(['up', 'up', 'down', 'down'].map((key) => run.tap(key).world.cursor)).toEqual([3, 2, 3, 0]);
  });

  test('autoplayMenus skips the title and is unranked', () => {
    expect(new Run({ setup: { autoplayMenus: true } }).scene).toBe('ready');
    expect([game.ranked({ autoplayMenus: true }), game.ranked({})]).toEqual([false, true]);
  });

  test.each(['pause', 'confirm'])('a pause stops the world until %s', (key) => {
    const run = stage(['P........O']).wait(5).tap('pause');
    const before = structuredClone(run.world);
    expect(run.hold('right', 200).world).toEqual(before);
    expect(isIdle(run)).toBe(true);
    expect(run.tap(key).scene).toBe('playing');
  });

  test('a move chooses an item of the open menu, and does nothing else', () => {
    const run = new Run();
    expect([3, 1, 0, 0].map((item) => run.choose(item).scene)).toEqual(['credits', 'credits', 'menu', 'ready']);
    run.until(() => run.scene === 'playing');
    expect(run.choose(2).tap('pause').choose(3).scene).toBe('paused');
    expect(run.choose(2).scene).toBe('gameOver');
  });

  test('switching to letters, on the title or in a pause, changes nothing else', () => {
    const [plain, switched] = [false, true].map((switches) => {
      const run = new Run();
      if (switches) run.choose(2).choose(2);
      run.choose(1).hold('down', 150).tap('pause');
      if (switches) run.choose(1);
      return run.choose(0).hold('left', 900);
    });
    expect([plain.world.letters, switched.world.letters]).toEqual([false, true]);
    expect({ ...switched.world, letters: false, sceneTick: 0, effects: [] }).toEqual({
      ...plain.world,
      sceneTick: 0,
      effects: [],
    });
    expect(switched.simulation.outcome()).toEqual(plain.simulation.outcome());
  });

  test('giving up ends the game', () => {
    const run = stage(['P']).tap('pause').tap('up').hold('confirm');
    expect(run.simulation.outcome()).toEqual({ score: 0, over: true, won: false, round: 1 });
  });
});

describe('lives and rounds', () => {
  test('after a death tunnels and kills stay, and the rest go back to their starts', () => {
    const run = stage(['P..O............O']).hold('pump', 60).hold('down', 10);
    run.until(() => run.scene === 'lifeLost');
    const earth = [...run.world.earth];
    expect(run.until(() => run.scene === 'ready')).toBe(90);
    expect(run.world).toMatchObject({ earth, lives: 2, score: 200, enemies: [{ x: 26, y: 10 }, { x: 79 }] });
    expect(run.cell).toEqual([40, 3]);
    expect(run.seen('round_started')).toEqual([]);
  });

  test('the third death ends the game', () => {
    const run = stage(['P..O'], { x: 40, y: 3 });
    run.until(() => run.simulation.over);
    expect(run.seen('life_lost').map(({ lives }) => lives)).toEqual([2, 1, 0]);
    expect([run.scene, run.seen('game_over').length]).toEqual(['gameOver', 1]);
  });

  test('the last kill clears the round, with its statistics', () => {
    const run = stage(['P..O'], { alone: true });
    run.until(() => run.scene === 'roundClear', 'pump');
    expect(run.seen('round_cleared')).toMatchObject([{ round: 1, popped: 1, crushed: 0, points: 200 }]);
    expect(run.until(() => run.scene === 'ready')).toBe(210);
    expect(run.world).toMatchObject({ round: 2, score: 200, statistics: { popped: 0, points: 0, ticks: 0 } });
  });

  test('clearing round 5 is the victory', () => {
    const run = stage(['P..O'], { alone: true, round: 5 });
    run.until(() => run.simulation.over, 'pump');
    expect(run.simulation.outcome()).toEqual({ score: 200, over: true, won: true, round: 5 });
    expect(run.seen('victory')).toMatchObject([{ lives: 3, score: 200 }]);
  });

  test.each([
    [3, ['enemy_crushed', 'life_lost', 'round_cleared']],
    [1, ['enemy_crushed', 'life_lost', 'game_over']],
  ])('with %i lives, a death on the tick of the last kill costs the life first', (lives, types) => {
    const run = stage(['R#', 'PO'], { alone: true });
    run.world.lives = lives;
    run.world.enemies[0].x = 10;
    run.hold('pump').wait(150);
    const events = run.events.filter(({ type }) => types.includes(type) || type === 'round_cleared');
    expect(events.map(({ type }) => type)).toEqual(types);
    expect(events[1]).toMatchObject({ tick: events[0].tick, lives: lives - 1 });
  });

  test('skip_to_round works from the title and from a lost last life', () => {
    expect(new Run().skipTo(4).seen('round_started')).toMatchObject([{ round: 4 }]);
    const run = stage(['P.O']);
    run.world.lives = 1;
    run.until(() => run.scene === 'lifeLost');
    expect(run.skipTo(2).wait(100).world).toMatchObject({ round: 2, lives: 1 });
  });
});
