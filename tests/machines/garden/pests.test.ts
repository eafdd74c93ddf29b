import { describe, expect, test } from 'vitest';
import { bossState } from '../../../machines/garden/pests/boss.ts';
import { distance } from '../../../machines/kit/index.ts';
import { harmTo, unarmedRun } from './run.ts';

const hurtBy = (run) => run.seen('player_hurt').map(({ cause }) => cause);
const kindsOf = (things) => things.map(({ kind }) => kind);

describe('a pest', () => {
  test.each(['aphid', 'slug', 'beetle', 'wasp', 'flytrap', 'nightshade', 'mole', 'grasshopper', 'caterpillar', 'moth'])(
    '%s hurts a gardener who stands still',
    (kind) => {
      const run = unarmedRun();
      run.pest(kind, 130);
      run.until(() => run.player.hearts < 5);
      expect(hurtBy(run)).toEqual([kind]);
    },
  );

  test.each([
    ['flytrap', 'bite'],
    ['nightshade', 'poison'],
    ['mole', 'landing'],
    ['grasshopper', 'landing'],
  ])('%s marks the ground in time to walk off it', (kind, hazard) => {
    const run = unarmedRun();
    run.pest(kind, 130);
    run.until(() => run.world.hazards.length > 0);
    expect(kindsOf(run.world.hazards)).toEqual([hazard]);
    run.play(15);
    run.play(50, { left: true });
    expect(hurtBy(run)).toEqual([]);
  });

  test('beetle keeps to the lane that it showed', () => {
    const run = unarmedRun();
    const beetle = run.pest('beetle', 150);
    run.play(30, { up: true });
    run.until(() => beetle.doing === 'resting');
    expect(beetle.x).toBeLessThan(run.player.x - 50);
    expect(hurtBy(run)).toEqual([]);
  });

  test('slug leaves slime that slows', () => {
    const run = unarmedRun();
    run.pest('slug', 300);
    run.until(() => run.world.hazards.length > 0);
    const [{ x, y }] = run.world.hazards;
    run.world.pests.length = 0;
    Object.assign(run.player, { x, y });
    run.play(10, { left: true });
    expect(x - run.player.x).toBeCloseTo(27 * 0.55);
  });

  test('puffball bursts in a ring of spores', () => {
    const run = unarmedRun();
    run.pest('puffball', 200);
    run.until(() => run.world.shots.length > 0);
    expect(kindsOf(run.world.shots)).toEqual(Array(6).fill('spore'));
    expect(run.world.shots.reduce((sum, { vx }) => sum + vx, 0)).toBeCloseTo(0);
  });

  test('caterpillar dies into two moths', () => {
    const run = unarmedRun();
    run.pest('caterpillar', 200, 0, { hp: 0 });
    run.play(1);
    expect(kindsOf(run.world.pests)).toEqual(['moth', 'moth']);
  });

  test('mole cannot be hit under ground', () => {
    const run = unarmedRun();
    const mole = run.pest('mole', 150);
    run.command('give_weapon', 'lightningRod');
    run.until(() => mole.doing === 'sprouting');
    expect(harmTo(mole)).toBe(0);
    run.until(() => harmTo(mole) > 0);
  });
});

/** An unarmed gardener before a level's boss, which is in the given stage. */
function face(level, stage) {
  const run = unarmedRun({ invulnerable: true });
  run.command('skip_to_level', level);
  run.command('go_to_room', 'boss');
  const [boss] = run.world.pests;
  const shares = [[0.55], [0.68, 0.34], [0.7, 0.35]][level - 1];
  run.until(() => run.seen('boss_stage_started').length === 1);
  for (const share of shares.slice(0, stage - 1)) {
    boss.hp = Math.floor(boss.mostHp * share) + 1;
    run.command('give_weapon', 'lightningRod');
    run.until(() => boss.hp <= boss.mostHp * share);
    run.player.weapons.length = 0;
  }
  const reach = (move) => run.until(() => bossState(run.machines).move === move);
  return { run, world: run.world, boss, reach };
}

describe('Baron Slime', () => {
  test('shelled, he spits three blobs, and charges down his lane', () => {
    const { run, world, boss, reach } = face(1, 1);
    reach('spitting');
    expect(kindsOf(world.shots)).toEqual(['slime', 'slime', 'slime']);
    reach('aiming');
    const { x, y, aim } = boss;
    expect(reach('charging')).toBe(54);
    run.play(3, { up: true });
    expect((boss.x - x) * aim.y - (boss.y - y) * aim.x).toBeCloseTo(0);
    reach('dazed');
    expect(world.hazards).toEqual([]);
  });

  test.each([
    ['the wall', { x: 800, y: 220 }, { x: 840, y: 220 }],
    ['a cabbage bed', { x: 780, y: 300 }, { x: 600, y: 280 }],
  ])('a charge ends at %s', (_, lure, touched) => {
    const { run, boss, reach } = face(1, 1);
    reach('spitting');
    Object.assign(boss, { x: 420, y: 220 });
    Object.assign(run.player, lure);
    reach('dazed');
    expect(distance(boss, touched)).toBeCloseTo(40);
  });

  test('cracked, he calls aphids, trails slime and bursts on the wall', () => {
    const { world, reach } = face(1, 2);
    expect(kindsOf(world.pests)).toEqual(['snail', 'aphid', 'aphid', 'aphid']);
    reach('dazed');
    expect(kindsOf(world.hazards)).toContain('slime');
    expect(world.shots.length).toBeGreaterThan(12);
  });
});

describe('the Wasp Queen', () => {
  test('regal, she shoots two fans of stings after a warning', () => {
    const { world, reach } = face(2, 1);
    reach('swelling');
    expect(reach('stinging')).toBe(39);
    expect(kindsOf(world.shots)).toEqual(Array(5).fill('sting'));
    world.shots.length = 0;
    reach('stingingAgain');
    expect(world.shots).toHaveLength(4);
  });

  test('swarming, she calls wasps, up to a limit, and drops honey on marked ground', () => {
    const { run, world, reach } = face(2, 2);
    expect(kindsOf(world.pests)).toEqual(['queen', 'wasp', 'wasp']);
    reach('dripping');
    expect(world.hazards.filter(({ kind, armedAt }) => kind === 'honey' && armedAt > world.clock + 50)).toHaveLength(6);
    run.play(2000);
    expect(world.pests).toHaveLength(7);
  });

  test('furious, she dives, and scatters stings from the wall', () => {
    const { world, reach } = face(2, 3);
    reach('aiming');
    reach('dazed');
    expect(world.shots.filter(({ from }) => from === 'queen').length).toBeGreaterThan(16);
  });
});

describe('the Old Mandrake', () => {
  test('rooted, it sends roots at the gardener, and shrieks a ring of spores', () => {
    const { run, world, reach } = face(3, 1);
    expect(new Set(kindsOf(world.hazards))).toEqual(new Set(['root']));
    run.play(40);
    expect(hurtBy(run)).toEqual([]);
    reach('shrieking');
    expect(hurtBy(run)).toEqual(['mandrake']);
    expect(kindsOf(world.shots)).toEqual(Array(15).fill('spore'));
  });

  test('blooming, it plants flytraps and spirals petals', () => {
    const { run, world, reach } = face(3, 2);
    expect(kindsOf(world.pests)).toEqual(['mandrake', 'flytrap', 'flytrap', 'flytrap']);
    reach('spiralling');
    run.play(66);
    expect(kindsOf(world.shots).filter((kind) => kind === 'petal')).toHaveLength(24);
  });

  test('uprooted, it leaps onto marked ground', () => {
    const { world, boss, reach } = face(3, 3);
    reach('leaping');
    const mark = world.hazards.find(({ kind }) => kind === 'landing');
    expect(distance(boss, mark)).toBeGreaterThan(100);
    reach('landing');
    expect(distance(boss, mark)).toBeCloseTo(0);
    expect(kindsOf(world.shots)).toContain('petal');
  });

  test('takes its helpers with it, and the exit then wins the game', () => {
    const { run, world, boss } = face(3, 2);
    boss.hp = 0;
    run.play(1);
    expect(run.seen('boss_defeated')).toMatchObject([{ level: 3, boss: 'mandrake' }]);
    expect([world.pests, world.hazards]).toEqual([[], []]);
    run.until(() => run.simulation.over, run.bot('skilled'));
    expect(run.simulation.outcome()).toMatchObject({ won: true, score: run.seen('victory')[0].score });
  });
});
