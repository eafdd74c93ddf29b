import { describe, expect, test } from 'vitest';
import { addHazard } from '../../../machines/garden/hazards.ts';
import { mutate } from '../../../machines/garden/mutations.ts';
import { harmTo, startRun, unarmedRun } from './run.ts';

function grow(run, gene, levels = 1) {
  for (let level = 0; level < levels; level++) mutate(run.world, run.player, { kind: 'attribute', gene });
  return run;
}

describe('the dash', () => {
  const DASH = { right: true, dash: true };

  test('is owned from the start, and passes shots, spikes and saws', () => {
    const heartsAfter = (input) =>
      ['shot', 'spikes', 'saw'].map((danger) => {
        const run = unarmedRun();
        const place = { id: 99, x: run.player.x + 30, y: run.player.y, vx: 0, vy: 0 };
        if (danger === 'shot') run.world.shots.push({ ...place, kind: 'sting', from: 'wasp', ticksLeft: 99 });
        else if (danger === 'saw') run.world.saws.push({ ...place, armedAt: 0 });
        else addHazard(run.world, place, { kind: 'spikes', from: 'trap', radius: 20, warningTicks: 0, ticks: 99 });
        run.play(20, input);
        return run.player.hearts;
      });
    expect(heartsAfter(DASH)).toEqual([5, 5, 5]);
    expect(heartsAfter({ right: true })).toEqual([4, 4, 4]);
  });

  test('is stopped by a body', () => {
    const run = unarmedRun();
    const pest = run.dummy(50);
    run.play(14, DASH);
    expect(run.player.x).toBeLessThan(pest.x - 20);
    expect(run.player.hearts).toBe(4);
  });

  test('is stopped by a hedge', () => {
    const run = unarmedRun();
    run.world.rooms[0].layout = 'screens';
    run.player.x = 560;
    run.play(14, DASH);
    expect(run.player.x).toBe(600 - 12);
  });

  test('comes back sooner with each level', () => {
    const dashesWith = (levels) => {
      const run = grow(startRun(), 'dash', levels);
      run.player.facing = { x: 0.1, y: 0 };
      for (let tap = 0; tap < 150; tap++) run.press('dash');
      return run.seen('dashed').length;
    };
    expect([0, 2, 5].map(dashesWith)).toEqual([4, 5, 10]);
  });
});

test('a hit costs one heart, and is followed by a moment of safety', () => {
  const run = startRun();
  run.shoot();
  run.shoot();
  expect(run.player.hearts).toBe(4);
  run.play(66);
  run.shoot();
  expect(run.player.hearts).toBe(3);
});

test.each([
  [1, 30],
  [5, 10],
])('a level %i shield negates one hit, and recharges in %i seconds', (levels, seconds) => {
  const run = grow(startRun(), 'shield', levels);
  const heartsAfterHit = (wait) => {
    run.play(wait);
    run.shoot();
    return run.player.hearts;
  };
  expect([0, seconds * 60 - 70, 70].map(heartsAfterHit)).toEqual([5, 4, 4]);
  expect(run.seen('shield_broke')).toHaveLength(2);
});

test('life adds a heart and heals two', () => {
  const run = startRun();
  expect(grow(run, 'life').player.hearts).toBe(6);
  run.player.hearts = 1;
  expect(grow(run, 'life').player.hearts).toBe(3);
});

test('XP gain adds to what a kill gives', () => {
  const xpWith = (levels) => {
    const run = grow(startRun(), 'xp', levels);
    run.pest('slug', 50, 0, { hp: 1 });
    run.play(1);
    return run.world.xp;
  };
  expect([0, 5].map(xpWith)).toEqual([3, 6]);
});

test('speed lengthens a walk, and a diagonal is no faster', () => {
  const walk = (levels, input) => {
    const run = grow(startRun(), 'speed', levels);
    const { x, y } = run.player;
    run.play(20, input);
    return Math.round(Math.hypot(run.player.x - x, run.player.y - y));
  };
  expect([walk(0, { left: true }), walk(0, { left: true, up: true }), walk(5, { left: true })]).toEqual([54, 54, 78]);
});

test('damage makes a weapon hit harder', () => {
  const run = grow(startRun(), 'damage', 5);
  const pest = run.dummy(50);
  run.play(1);
  expect(harmTo(pest)).toBe(21);
});

describe('mutations', () => {
  const MAX_COPIES = {
    machete: 4,
    spinningBlade: 1,
    cuttingOrbital: 2,
    shootingOrbital: 2,
    rippingArm: 2,
    randomArm: 2,
    homingArm: 2,
    lightningRod: 4,
    poisonCloud: 1,
  };

  test('a full bar stops the garden, and is traded for the one chosen of three', () => {
    const run = startRun();
    run.world.xp = 13;
    run.play(1);
    const { clock } = run.world;
    const { mutationMenu } = run.player;
    expect(new Set(mutationMenu.choices.map((choice) => JSON.stringify(choice))).size).toBe(3);
    run.press('right');
    run.play(50);
    expect(run.world.clock).toBe(clock);
    run.press('confirm');
    expect(run.seen('mutation_chosen')).toMatchObject([mutationMenu.choices[1]]);
    expect(run.world.xp).toBe(3);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])('no offer passes a limit, up to a gardener who has all (seed %i)', (seed) => {
    const run = startRun({ autoplayMenus: true }, seed);
    const { world } = run;
    const copiesOf = (weapon) => run.player.weapons.find(({ kind }) => kind === weapon)?.copies.length ?? 0;
    const isTooMany = ({ kind, weapon }) =>
      kind === 'weapon' ? copiesOf(weapon) > 0 : kind === 'copy' && copiesOf(weapon) >= MAX_COPIES[weapon];
    const bad = [];
    world.xp = 1e6;
    run.until(() => {
      bad.push(...(run.player.mutationMenu?.choices.filter(isTooMany) ?? []));
      return world.clock > 10;
    });
    expect(bad).toEqual([]);
    expect(Object.fromEntries(run.player.weapons.map(({ kind }) => [kind, copiesOf(kind)]))).toEqual(MAX_COPIES);
    expect(run.player.genes).toEqual({ dash: 5, shield: 5, life: 5, xp: 5, speed: 5, damage: 5, map: 1 });
  });
});
