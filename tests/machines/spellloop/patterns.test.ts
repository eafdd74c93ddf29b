import { describe, expect, it } from 'vitest';
import { apart, arena, Run } from './support.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
const degrees = ({ x, y }) => (Math.atan2(y, x) * 180) / Math.PI;
const turn = (from, to) => ((degrees(to) - degrees(from) + 540) % 360) - 180;

/** With the mage standing at the origin. */
function spawnsOf(wave, seed) {
  return arena(seed).command('force_spawn_wave', wave).play(100).of('enemy_spawned');
}

describe('spawn patterns', () => {
  it('directional keeps within 22.5° either side of one bearing', () => {
    const widths = SEEDS.map((seed) => {
      const spawns = spawnsOf('mixed', seed);
      const turns = spawns.map((spawn) => turn(spawns[0], spawn));
      return Math.max(...turns) - Math.min(...turns);
    });
    expect(Math.max(...widths)).toBeLessThanOrEqual(45);
    expect(Math.max(...widths)).toBeGreaterThan(35);
  });

  it.each(SEEDS)('surround is even, cluster is tight and line starts at one point (seed %d)', (seed) => {
    const circle = spawnsOf('ambush', seed);
    expect(circle.map((spawn, index) => turn(spawn, circle[(index + 1) % 10]))).toEqual(
      Array(10).fill(expect.closeTo(36, 6)),
    );
    const group = spawnsOf('swarm', seed);
    expect(Math.max(...group.map((spawn) => apart(spawn, group[0])))).toBeLessThanOrEqual(80);
    const file = spawnsOf('heavy', seed);
    expect(file.map((spawn) => apart(spawn, file[0]))).toEqual([0, 0, 0]);
  });

  it('random fills every quarter of the ring and its whole depth', () => {
    const spawns = new Run().disarm().mow().playTo(290).of('enemy_spawned', { source: 'trickle' });
    for (const quarter of [-2, -1, 0, 1]) {
      expect(
        spawns.filter((spawn) => Math.floor(degrees(spawn) / 90) === quarter).length / spawns.length,
      ).toBeGreaterThan(0.14);
    }
    expect(Math.min(...spawns.map(({ distance }) => distance))).toBeLessThan(510);
    expect(Math.max(...spawns.map(({ distance }) => distance))).toBeGreaterThan(690);
  });

  it('put every enemy 500 to 700 from a running mage', () => {
    const run = new Run().disarm().mow().command('skip_to_phase', 4);
    run.player.stats.swiftness = 5;
    const measured = [];
    while (run.world.clockTicks < 1500 * 60) {
      const seen = run.events.length;
      for (const event of run.tick({ right: true }).events.slice(seen)) {
        if (event.type !== 'enemy_spawned' || event.source === 'summon' || event.source === 'boss') continue;
        measured.push([apart(event, run.player), event.distance]);
      }
    }
    expect(measured.length).toBeGreaterThan(1000);
    expect(measured.filter(([real, told]) => real < 500 || real > 700 || Math.abs(real - told) > 1e-5)).toEqual([]);
  });

  it('bring back an enemy left more than 1,000 behind', () => {
    const run = arena();
    const near = run.dummy(-990);
    const far = run.dummy(0, 1010);
    run.play(30);
    expect(apart(near, run.player)).toBe(990);
    expect(Math.abs(apart(far, run.player) - 600)).toBeLessThanOrEqual(100);
  });
});
