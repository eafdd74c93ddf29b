import { describe, expect, it } from 'vitest';
import { apart, arena, Run } from './support.ts';

const isBoss = ({ rank }) => rank === 'boss';
const times = (events) => events.map(({ seconds }) => seconds);
const ordinary = ({ world }) => world.enemies.filter(({ rank }) => rank !== 'elite' && rank !== 'boss').length;

/** Sets the clock past the timetable, with nothing due. */
function atMinute(run, minute) {
  run.command('skip_to_phase', Math.min(5, Math.floor(minute / 5) + 1)).play(120);
  run.world.clockTicks = minute * 3600;
  run.world.enemies.length = 0;
  return run.dropTimetable();
}

describe('the enemy limit', () => {
  it.each([
    [0, 25],
    [5, 40],
    [10, 55],
    [15, 70],
    [20, 100],
    [25, 115],
    [50, 190],
    [55, 200],
    [70, 200],
  ])('stops the trickle in minute %d at %d', (minute, limit) => {
    expect(atMinute(new Run().disarm(), minute).play(3000).world.enemies).toHaveLength(limit);
  });

  it('lets a wave pass it', () => {
    const run = atMinute(new Run().disarm(), 0).play(2400);
    expect(run.command('force_spawn_wave', 'swarm').play(120).world.enemies).toHaveLength(40);
  });

  it('drops the rest of a wave at 200 ordinary enemies, but lets elites and bosses in', () => {
    const run = arena();
    run.tick(
      {},
      Array.from({ length: 196 }, (_, y) => ({ name: 'spawn_specific_enemy', args: ['slime_arcano', { x: 800, y }] })),
    );
    run.command('force_spawn_wave', 'swarm').play(60);
    expect(ordinary(run)).toBe(200);
    expect(run.of('wave_completed')).toHaveLength(1);
    run.command('force_spawn_elite').command('force_spawn_boss', 'minotauro_de_fuego');
    run.command('spawn_specific_enemy', 'slime_arcano', { x: 0, y: 500 });
    expect(run.world.enemies).toHaveLength(202);
    run.world.enemies[0].hp = 0;
    expect(ordinary(run.tick())).toBe(200);
  });
});

describe('scaling', () => {
  it.each([
    [20, 1, 1],
    [25, 1.3, 1.4],
    [30, 1.69, 1.96],
    [35, 2.2, 2.74],
    [40, 2.86, 3.84],
    [45, 3.71, 5.38],
    [50, 4.83, 7.53],
    [55, 5, 10.54],
  ])('in minute %d multiplies damage by %d and XP by %d', (minute, damage, xp) => {
    const run = atMinute(arena(), minute);
    const skeleton = run.spawn('esqueleto_aprendiz', 5);
    expect(run.of('player_hurt')[0].damage / 6).toBeCloseTo(damage, 2);
    skeleton.hp = 0;
    expect(run.play(5).of('pickup_collected', { pickup: 'gem' })[0].xp).toBeCloseTo(xp, 2);
  });

  it('stops at HP ×10 and 8 spawns a second', () => {
    const run = atMinute(new Run().disarm(), 70).mow();
    run.events.length = 0;
    expect(run.play(1800).of('enemy_spawned', { source: 'trickle' }).length / 30).toBeCloseTo(8, 1);
    expect(run.of('enemy_spawned', { enemy: 'esqueleto_aprendiz' })[0].hp).toBe(200);
  });

  it('leaves an enemy the stats that it spawned with', () => {
    const run = atMinute(arena(), 24);
    run.spawn('esqueleto_aprendiz', 100);
    run.world.clockTicks = 50 * 3600;
    expect(run.until(() => run.player.hp < 100).player.hp).toBe(94);
  });
});

describe('a living boss', () => {
  it('holds the trickle at 30%, under a special event’s factor too', () => {
    const run = new Run().disarm().mow(isBoss).command('skip_to_phase', 2).playTo(470);
    const count = (from, to) =>
      times(run.of('enemy_spawned', { source: 'trickle' })).filter((at) => at >= from && at < to).length;
    expect(Math.abs(count(310, 410) - 1.2 * 0.3 * 100)).toBeLessThanOrEqual(1);
    expect(Math.abs(count(450, 470) - 1.2 * 0.3 * 3 * 20)).toBeLessThanOrEqual(1);
  });

  it('makes the next ones wait, each for a fresh warning', () => {
    const run = new Run().disarm().mow(isBoss).command('skip_to_phase', 2).playTo(920);
    expect(run.of('boss_spawned')).toHaveLength(1);
    for (const until of [940, 960]) {
      run.world.enemies.find(isBoss).hp = 0;
      run.playTo(until);
    }
    expect(run.of('boss_spawned').map(({ boss }) => boss)).toEqual([
      'el_conjurador_primigenio',
      'el_corazon_del_vacio',
      'el_guardian_de_runas',
    ]);
    expect(times(run.of('boss_incoming')).map(Math.round)).toEqual([300, 595, 920, 940]);
    expect(times(run.of('boss_spawned')).map(Math.round)).toEqual([305, 925, 945]);
  });

  it('that dies during the next one’s warning delays nothing', () => {
    const run = new Run().disarm().mow(isBoss).command('skip_to_phase', 2).playTo(597);
    run.world.enemies.find(isBoss).hp = 0;
    expect(times(run.playTo(601).of('boss_spawned'))).toEqual([305, 600]);
  });
});

describe('a breather', () => {
  it('heals a tenth of full HP', () => {
    const run = new Run().disarm().mow().playTo(179);
    run.player.hp = 50;
    expect(run.playTo(181).player.hp).toBe(60);
  });

  it('holds a boss, an elite and a wave until its end, in that order, and lets commands through', () => {
    const run = new Run().disarm().mow().playTo(177);
    run.setTimers({ boss: 178, elite: 185 });
    run.playTo(182).spawn('slime_arcano', 300);
    const late = run.playTo(191).events.filter(({ seconds }) => seconds >= 180);
    const starts = late.filter(({ type }) => ['boss_spawned', 'elite_spawned', 'wave_started'].includes(type));
    expect(starts.map(({ type, seconds }) => [type, seconds])).toEqual([
      ['boss_spawned', 190],
      ['elite_spawned', 190],
      ['wave_started', 190],
    ]);
    expect(run.of('enemy_spawned', { source: 'command' })).toHaveLength(1);
  });
});

describe('an elite', () => {
  const isElite = ({ rank }) => rank === 'elite';

  it('that lives makes the next wait, and the one after counts from that spawn', () => {
    const run = new Run().disarm().mow(isElite).playTo(400);
    expect(run.of('elite_spawned')).toHaveLength(1);
    const [, second, third] = times(run.mow().playTo(590).of('elite_spawned'));
    expect(second).toBeCloseTo(400, 0);
    expect(Math.abs(third - second - 150)).toBeLessThanOrEqual(30);
  });

  it('does not hold back the surge', () => {
    const run = new Run().disarm().mow(isElite).playTo(731);
    expect(times(run.of('elite_spawned'))).toEqual([120, 720, 730]);
  });

  it('has HP ×3, speed ×0.85, size ×1.5, damage ×2 and XP ×10', () => {
    const run = arena();
    const elite = run.spawn('esqueleto_aprendiz', 200, 0, 'spawn_elite');
    const startX = elite.x;
    expect(elite.hp).toBe(60);
    run.play(60);
    expect(startX - elite.x).toBeCloseTo(45 * 0.85, 5);
    run.until(() => run.player.hp < 100);
    expect(run.player.hp).toBe(88);
    // The mage's radius is 9 and a skeleton's 11.
    expect(apart(elite, run.player) - 9).toBeCloseTo(11 * 1.5 - 0.3, 0);
    elite.hp = 0;
    expect(run.play(20).of('pickup_collected', { pickup: 'gem' })[0].xp).toBe(10);
  });
});
