import { describe, expect, test } from 'vitest';
import { CENTRE } from '../../../machines/garden/data/room.ts';
import { HYBRID_KINDS } from '../../../machines/garden/data/weapons.ts';
import { harmTo, startRun, unarmedRun } from './run.ts';

function openChest(run) {
  run.command('go_to_room', 'chest');
  Object.assign(run.player, CENTRE);
  run.play(1);
  return run;
}

describe('a chest', () => {
  test("offers a hybrid of the gardener's weapon, a wild gene and a harvest, once, and never locks", () => {
    const run = openChest(startRun());
    expect(run.player.mutationMenu.choices).toMatchObject([
      { kind: 'hybrid', weapon: 'stormScythe' },
      { kind: 'trait' },
      { kind: 'xp' },
    ]);
    run.press('confirm');
    openChest(run).play(5);
    expect(run.seen('chest_opened')).toMatchObject([{ reward: 'hybrid', weapon: 'stormScythe' }]);
    expect(run.player.weapons.map(({ kind }) => kind)).toEqual(['machete', 'stormScythe']);
    expect(run.world).toMatchObject({ xp: 0, mutations: 0 });
    expect(run.seen('room_locked')).toEqual([]);
  });

  test.each([
    [5, 'xp', { xp: 10, players: [{ hearts: 5 }] }],
    [1, 'healing', { xp: 0, players: [{ hearts: 4 }] }],
  ])('has for a gardener with %i hearts a harvest of %s', (hearts, reward, after) => {
    const run = startRun();
    run.player.hearts = hearts;
    openChest(run).press('left');
    run.press('confirm');
    expect(run.world).toMatchObject(after);
    expect(run.seen('chest_opened')).toMatchObject([{ reward }]);
  });

  test('offers nothing that the gardener has', () => {
    const run = startRun();
    for (const weapon of HYBRID_KINDS) run.command('give_weapon', weapon);
    run.player.traits = ['bramble', 'taproot', 'perennial', 'nettle'];
    expect(openChest(run).player.mutationMenu.choices).toEqual([{ kind: 'trait', trait: 'seedburst' }, { kind: 'xp' }]);
  });

  test('has something for each of a party', () => {
    const run = openChest(startRun({ autoplayMenus: true }, 1, 3));
    run.play(1);
    expect(run.seen('chest_opened').map(({ player }) => player)).toEqual([0, 1, 2]);
  });
});

describe('the wild gene', () => {
  function wild(trait, run = unarmedRun()) {
    run.player.traits.push(trait);
    return run;
  }

  test('bramble lets a dash cut through a pest', () => {
    const run = wild('bramble');
    const pest = run.dummy(50);
    run.play(14, { right: true, dash: true });
    expect(run.player.x).toBeGreaterThan(pest.x + 40);
    expect([run.player.hearts, harmTo(pest)]).toEqual([5, 40]);
  });

  test('taproot doubles the rate of a gardener who stands still', () => {
    const slashes = (run) => {
      run.dummy(50);
      run.play(340);
      return run.seen('weapon_fired').length;
    };
    expect([startRun(), wild('taproot', startRun())].map(slashes)).toEqual([11, 22]);
  });

  test('perennial undoes one fall', () => {
    const run = wild('perennial');
    const heartsAfterLastHit = () => {
      Object.assign(run.player, { hearts: 1, safeUntil: 0 });
      run.shoot();
      return run.player.hearts;
    };
    expect([heartsAfterLastHit(), heartsAfterLastHit()]).toEqual([2, 0]);
  });

  test('nettle answers a hit, once', () => {
    const run = wild('nettle');
    const pests = [run.dummy(150), run.dummy(250)];
    run.world.shots.push({ id: 99, kind: 'spore', from: 'puffball', x: 9, y: 220, vx: 0, vy: 0, ticksLeft: 999 });
    run.shoot();
    run.play(10);
    expect([...pests.map(harmTo), run.world.shots.length]).toEqual([35, 0, 0]);
  });

  test("seedburst hurts a dead pest's neighbour", () => {
    const run = wild('seedburst');
    run.pest('puffball', 200, 0, { hp: 0 });
    const neighbour = run.dummy(200, 80);
    run.play(30);
    expect(harmTo(neighbour)).toBe(8);
  });
});
