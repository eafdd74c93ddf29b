import { describe, expect, it } from 'vitest';
import { arena } from './support.ts';

/** Casts a spell once among dummies, and gives what each has lost after some ticks. */
function cast(spell, places, ticks = 45, level = 1, isEvolved = false) {
  const run = arena();
  const dummies = places.map(([x, y]) => run.dummy(x, y));
  run.learn(spell, level, isEvolved).tick().player.spells[0].readyAt = 1e6;
  run.play(ticks);
  return { run, dummies, lost: dummies.map(({ hp }) => 1000 - hp) };
}

describe('spells', () => {
  it.each([
    ['ice_wand', 14, 1.4],
    ['fire_wand', 12, 1.6],
    ['lightning', 15, 1.8],
    ['shadow_dagger', 7, 1],
    ['nature_staff', 9, 1],
    ['wind_blades', 8, 1.2],
    ['earth_spike', 20, 1.8],
    ['light_beam', 20, 2.3],
    ['void_pulse', 18, 2.5],
  ])('%s deals %d every %d seconds, and holds its fire with no one near', (spell, damage, cooldown) => {
    const run = arena().learn(spell).play(100);
    expect(run.of('spell_cast')).toEqual([]);
    const dummy = run.dummy(150);
    run.until(() => dummy.hp < 1000);
    expect(1000 - dummy.hp).toBe(damage);
    const [first, second] = run.play(200).of('spell_cast');
    expect(second.seconds - first.seconds).toBeCloseTo(cooldown, 9);
  });

  it('the ice wand slows by half', () => {
    const { run, dummies } = cast('ice_wand', [[150, 0]]);
    dummies[0].stunUntil = 0;
    run.play(60);
    expect(dummies[0].x).toBeCloseTo(150 - 45 / 2, 6);
  });

  it('the fire wand burns its target and those beside it, for a while', () => {
    const { lost } = cast(
      'fire_wand',
      [
        [100, 0],
        [105, 25],
        [180, 100],
      ],
      400,
    );
    expect(lost).toEqual([expect.closeTo(24), expect.closeTo(12), 0]);
  });

  it('lightning chains, further at higher levels', () => {
    const row = [
      [150, 0],
      [260, 0],
      [370, 0],
      [480, 0],
    ];
    expect(cast('lightning', row).lost).toEqual([15, 15, 0, 0]);
    expect(cast('lightning', row, 1, 3).lost).toEqual([18, 18, 18, 0]);
  });

  it('three arcane orbs hit what stands in their orbit', () => {
    const run = arena();
    const dummies = [run.dummy(68), run.dummy(0, 25), run.dummy(0, -120)];
    // One turn takes 114 ticks; each orb hits once or twice as it passes.
    run.learn('arcane_orbs').play(114);
    const [hits, ...others] = dummies.map(({ hp }) => (1000 - hp) / 8);
    expect([3, 4, 5, 6]).toContain(hits);
    expect(others).toEqual([0, 0]);
  });

  it('the shadow dagger pierces four, each once', () => {
    expect(
      cast(
        'shadow_dagger',
        [60, 100, 140, 180, 220].map((x) => [x, 0]),
      ).lost,
    ).toEqual([7, 7, 7, 7, 0]);
  });

  it('the nature staff homes on a target that has moved, where the ice wand misses', () => {
    const lostTo = (spell) => {
      const { run, dummies } = cast(spell, [[190, 0]], 5);
      dummies[0].y = 150;
      run.play(100);
      return 1000 - dummies[0].hp;
    };
    expect(['nature_staff', 'ice_wand'].map(lostTo)).toEqual([9, 0]);
  });

  it('wind blades fan out', () => {
    expect(
      cast('wind_blades', [
        [150, 0],
        [160, 46],
        [160, -46],
        [-160, 0],
      ]).lost,
    ).toEqual([8, 8, 8, 0]);
  });

  it('the earth spike stuns an area', () => {
    const run = arena();
    const enemies = [
      [150, 0],
      [155, 30],
      [150, 120],
    ].map(([x, y]) => Object.assign(run.spawn('esqueleto_aprendiz', x, y), { hp: 99 }));
    run.learn('earth_spike').tick();
    const before = enemies.map(({ x }) => x);
    run.play(50);
    expect(enemies.map(({ x, hp }, index) => [x === before[index], hp])).toEqual([
      [true, 79],
      [true, 79],
      [false, 99],
    ]);
  });

  it('the light beam hits all on its line at once', () => {
    expect(
      cast(
        'light_beam',
        [
          [80, 0],
          [200, 10],
          [320, 0],
          [200, 60],
          [-100, 0],
        ],
        0,
      ).lost,
    ).toEqual([20, 20, 20, 0, 0]);
  });

  it('the void pulse pulls', () => {
    const { dummies } = cast('void_pulse', [
      [150, 0],
      [150, 80],
      [150, -200],
    ]);
    expect(dummies[1].y).toBeLessThan(20);
    expect(dummies[2].y).toBe(-200);
  });
});

describe('an evolved spell', () => {
  const row = (...places) => places.map((x) => [x, 0]);

  it.each([
    ['ice_wand', 'bursts into splinters', row(100, 160), 45, [14, 0], [14, 7]],
    ['shadow_dagger', 'cuts all, out and back', row(60, 100, 140, 180, 220), 90, [7, 7, 7, 7, 0], [14, 14, 14, 14, 14]],
    ['nature_staff', 'hops on to three more', row(100, 160, 220, 280, 340), 149, [9, 0, 0, 0, 0], [9, 9, 9, 9, 0]],
    ['lightning', 'forks', row(100, 200, -150), 1, [15, 15, 0], [15, 15, 15]],
    ['earth_spike', 'runs on in a row', row(100, 162, 286, 400), 1, [20, 0, 0, 0], [20, 20, 20, 0]],
    ['void_pulse', 'collapses', row(150), 100, [18], [54]],
  ])('%s %s', (spell, _, places, ticks, plain, evolved) => {
    expect([false, true].map((isEvolved) => cast(spell, places, ticks, 1, isEvolved).lost)).toEqual([plain, evolved]);
  });

  it.each([
    ['fire_wand', 'spreads along a row', row(100, 135, 170, 205)],
    [
      'wind_blades',
      'reaches behind the mage',
      [
        [25, 0],
        [-30, 0],
      ],
    ],
    [
      'light_beam',
      'splits to the side',
      [
        [100, 0],
        [69, 95],
      ],
    ],
    ['arcane_orbs', 'swings wide', row(138)],
  ])('%s %s', (spell, _, places) => {
    const hurtsLast = (isEvolved) => {
      const run = arena();
      const dummies = places.map(([x, y]) => run.dummy(x, y));
      run.learn(spell, 1, isEvolved).play(spell === 'wind_blades' ? 40 : 300);
      return dummies.at(-1).hp < 1000;
    };
    expect([false, true].map(hurtsLast)).toEqual([false, true]);
  });

  it('arcane_orbs swallows bolts', () => {
    const boltsLeft = (isEvolved) => {
      const run = arena().learn('arcane_orbs', 1, isEvolved);
      run.world.bolts.push({
        id: 0,
        kind: 'ice',
        owner: 'mago_abismal',
        x: 68,
        y: 0,
        vx: 0,
        vy: 0,
        ticksLeft: 9,
        damage: 1,
      });
      return run.tick().world.bolts.length;
    };
    expect([false, true].map(boltsLeft)).toEqual([1, 0]);
  });

  it('is offered first from level 6 with its partner at 2, and only once', () => {
    const evolutions = (level, armour) => {
      const run = arena().learn('ice_wand', level);
      Object.assign(run.player.stats, { armour });
      run.player.xp = 8;
      run.tick().player.xp = run.player.spells[0].isEvolved ? 11 : 0;
      return run.tick().of('spell_evolved', { spell: 'ice_wand' }).length;
    };
    expect([evolutions(5, 2), evolutions(6, 1), evolutions(6, 2)]).toEqual([0, 0, 1]);
  });
});

it('each spell is credited with the HP that it took, burns included, and no more than there was', () => {
  const run = arena();
  run.dummy(100).hp = 50;
  run
    .learn('fire_wand')
    .learn('lightning')
    .until(() => run.world.kills === 1);
  const { fire_wand, lightning, ice_wand } = run.world.damageBySpell;
  expect([fire_wand + lightning, lightning, ice_wand]).toEqual([expect.closeTo(50), 30, 0]);
});
