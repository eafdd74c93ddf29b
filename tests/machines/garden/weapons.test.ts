import { describe, expect, test } from 'vitest';
import { WEAPON_KINDS, WEAPONS } from '../../../machines/garden/data/weapons.ts';
import { mutate } from '../../../machines/garden/mutations.ts';
import { harmTo, unarmedRun } from './run.ts';

function armedWith(weapon, ...mutations) {
  const run = unarmedRun({ invulnerable: true });
  for (const kind of ['weapon', ...mutations]) mutate(run.world, run.player, { kind, weapon });
  return run;
}

test('the machete slashes an arc close by, and knocks back', () => {
  const run = armedWith('machete');
  const pests = [run.dummy(50), run.dummy(55, 35), run.dummy(-70), run.dummy(130)];
  const slug = run.pest('slug', 45, -35);
  run.play(8);
  expect(pests.map(harmTo)).toEqual([12, 12, 0, 0]);
  expect(slug.x - run.player.x).toBeGreaterThan(48);
});

test('the spinning blade hits all round once a sweep, and cuts shots down', () => {
  const run = armedWith('spinningBlade');
  const pests = [run.dummy(100), run.dummy(0, 100), run.dummy(-100), run.dummy(0, -100), run.dummy(170)];
  const { x, y } = run.player;
  run.world.shots.push({ id: 99, kind: 'spore', from: 'puffball', x: x - 50, y, vx: 0, vy: 0, ticksLeft: 999 });
  run.play(100);
  expect(pests.map(harmTo)).toEqual([30, 30, 30, 30, 0]);
  expect(run.world.shots).toEqual([]);
});

test('the cutting orbital cuts only on its orbit, with its cooldown between hits', () => {
  const run = armedWith('cuttingOrbital');
  const ring = [0, 1, 2, 3, 4, 5].map((angle) => run.dummy(68 * Math.cos(angle), 68 * Math.sin(angle)));
  const off = [run.dummy(30), run.dummy(130)];
  const times = new Set();
  run.until(() => times.add(run.player.weapons[0].copies[0].firedAt) && run.world.clock > 400);
  const sorted = [...times].filter((time) => time !== null);
  expect(Math.min(...sorted.slice(1).map((time, index) => time - sorted[index]))).toBe(12);
  expect(Math.min(...ring.map(harmTo))).toBeGreaterThan(0);
  expect(off.map(harmTo)).toEqual([0, 0]);
});

test('the shooting orbital shoots the nearest pest from its orbit', () => {
  const run = armedWith('shootingOrbital');
  const pests = [run.dummy(200), run.dummy(-350)];
  run.play(1);
  const [{ x, y, vx, vy }] = run.world.seeds;
  expect(Math.hypot(x - vx - run.player.x, y - vy - run.player.y)).toBeCloseTo(42);
  run.play(38);
  expect(pests.map(harmTo)).toEqual([9, 0]);
});

test('the ripping arm holds the nearest pest still and tears it three times', () => {
  const run = armedWith('rippingArm');
  const [slug, other] = [run.pest('slug', 120), run.dummy(-160)];
  run.play(1);
  const { x } = slug;
  run.play(35);
  expect(slug.x).toBe(x);
  run.play(10);
  expect([harmTo(slug), harmTo(other)]).toEqual([27, 0]);
  expect(slug.x).toBeLessThan(x);
});

test('the random-fire arm shoots every way, and its thorns pierce', () => {
  const run = armedWith('randomArm');
  const pests = [run.dummy(40), run.dummy(72)];
  const quarters = new Set();
  let maxPierced = 0;
  run.until(() => {
    for (const { vx, vy, pierced } of run.world.seeds) {
      quarters.add(`${vx > 0} ${vy > 0}`);
      maxPierced = Math.max(maxPierced, pierced.length);
    }
    return run.world.clock > 900;
  });
  expect([quarters.size, maxPierced]).toEqual([4, 2]);
  expect(harmTo(pests[1]) % 14).toBe(0);
});

test('the homing arm fires sideways, and its seed steers home', () => {
  const run = armedWith('homingArm');
  const pest = run.dummy(200);
  run.play(1);
  expect(Math.abs(run.world.seeds[0].vy)).toBeGreaterThan(4);
  run.play(60);
  expect(harmTo(pest)).toBe(15);
});

test('the lightning rod strikes a far pest at once, and its neighbour', () => {
  const run = armedWith('lightningRod');
  const pests = [run.dummy(380), run.dummy(380, 30)];
  run.play(1);
  expect(pests.map(harmTo)).toEqual([26, 26]);
});

test('the poison cloud stays where it was left, and harms until it fades', () => {
  const run = armedWith('poisonCloud');
  const pests = [run.dummy(60), run.dummy(130)];
  run.play(1);
  run.play(100, { left: true });
  const harmSoFar = harmTo(pests[0]);
  run.play(300);
  expect([harmSoFar, ...pests.map(harmTo)]).toEqual([7 * 4, 17 * 4, 0]);
  expect(run.world.clouds).toEqual([]);
});

test('the storm scythe chains lightning to three pests beyond its slash', () => {
  const run = armedWith('stormScythe');
  const pests = [60, 130, 170, 210, 250].map((dx) => run.dummy(dx));
  run.play(1);
  expect(pests.map(harmTo)).toEqual([18, 18, 18, 18, 0]);
});

test('the thorn wheel flings a ring, with one thorn through the nearest pest', () => {
  const run = armedWith('thornWheel');
  const pests = [run.dummy(150), run.dummy(220)];
  run.play(1);
  expect(run.world.seeds).toHaveLength(13);
  run.play(40);
  expect(pests.map(harmTo)).toEqual([18, 18]);
});

test('the spore mortar leaves its cloud on a far pest', () => {
  const run = armedWith('sporeMortar');
  const { x, y } = run.dummy(300);
  run.play(1);
  expect(run.world.clouds).toMatchObject([{ x, y }]);
});

test('the seeker leaf turns from one pest to the next', () => {
  const run = armedWith('seekerLeaf');
  const pests = [run.dummy(100), run.dummy(100, 150)];
  run.play(90);
  expect(pests.map(harmTo)).toEqual([26, 26]);
});

test('bindweed holds every pest around for a second', () => {
  const run = armedWith('bindweed');
  const slugs = [run.pest('slug', 120), run.pest('slug', -120)];
  run.play(1);
  const places = slugs.map(({ x }) => x);
  run.play(59);
  expect(slugs.map(({ x }) => x)).toEqual(places);
  expect(slugs.map(harmTo)).toEqual([24, 24]);
});

describe.each(WEAPON_KINDS)('%s', (weapon) => {
  function harmWith(...mutations) {
    const run = armedWith(weapon, ...mutations);
    const ring = Array.from({ length: 12 }, (_, hour) =>
      run.dummy(66 * Math.cos(hour / 1.91), 66 * Math.sin(hour / 1.91)),
    );
    run.play(1200);
    return ring.reduce((sum, pest) => sum + harmTo(pest), 0);
  }

  test('does more with each upgrade', () => {
    const plain = harmWith();
    expect(plain).toBeGreaterThan(0);
    expect(harmWith('damage') / plain).toBeGreaterThan(1.3);
    expect(harmWith('cooldown') / plain).toBeGreaterThan(1.08);
  });

  if (WEAPONS[weapon].maxCopies === 1) return;
  test('has copies that share its upgrades', () => {
    const both = harmWith('damage', 'copy');
    expect(both / harmWith('damage')).toBeCloseTo(2, 0);
    expect(both / harmWith('copy')).toBeCloseTo(1.4, 1);
  });
});
