import { createRandom } from 'retick';
import { describe, expect, test } from 'vitest';
import { CENTRE, DOORS, SIDES } from '../../../machines/garden/data/room.ts';
import game from '../../../machines/garden/game.ts';
import { routeTo } from '../../../machines/garden/level/ground.ts';
import { currentRoom, roomKey } from '../../../machines/garden/world.ts';
import { startRun, unarmedRun } from './run.ts';

const PRACTICE = { invulnerable: true, autoplayMenus: true };

function killAll(run) {
  for (const pest of run.world.pests) pest.hp = 0;
  run.play(1);
}

/** Puts the player before the door that leads back toward the start, and gives its side. */
function standAtDoor({ world, player }) {
  const { doors } = currentRoom(world);
  const side = SIDES.find((one) => doors[one] === Math.min(...Object.values(doors)));
  const { x, y, stepX, stepY } = DOORS[side];
  Object.assign(player, { x: x - stepX * 20, y: y - stepY * 20 });
  return side;
}

describe('a room', () => {
  test('start never locks, and each entry is an event', () => {
    const run = startRun();
    run.command('go_to_room', 'start');
    expect(run.seen('room_entered')).toMatchObject(Array(2).fill({ level: 1, room: 0, kind: 'start' }));
    expect([...run.seen('room_locked'), ...run.seen('room_cleared')]).toEqual([]);
  });

  test('fight holds against walking and dashing until its wave is dead, and then stays empty', () => {
    const run = unarmedRun(PRACTICE);
    run.command('go_to_room', 'fight');
    const { room } = run.world;
    const side = standAtDoor(run);
    run.play(10, { [side]: true });
    run.play(20, { [side]: true, dash: true });
    killAll(run);
    run.play(5);
    expect(run.world.room).toBe(room);
    expect(run.seen('room_cleared')).toMatchObject([{ level: 1, room }]);
    expect(run.world.score).toBe(100);
    run.until(() => run.world.room !== room, { [side]: true });
    run.until(() => run.world.room === room, { [DOORS[side].opposite]: true });
    run.play(200);
    expect(run.world.pests).toEqual([]);
    expect(run.seen('wave_started')).toMatchObject([{ level: 1, room, wave: 1 }]);
  });

  test('waves opens only after the last wave', () => {
    const run = unarmedRun(PRACTICE);
    run.command('go_to_room', 'waves');
    killAll(run);
    expect(run.roomIs('locked.lull')).toBe(true);
    run.until(() => run.world.pests.length > 0);
    killAll(run);
    expect(run.seen('wave_started').map(({ wave }) => wave)).toEqual([1, 2]);
    expect(run.roomIs('cleared')).toBe(true);
  });

  test('trap opens after 20 seconds of play, and no weapon breaks a saw', () => {
    const run = startRun(PRACTICE);
    for (const weapon of ['spinningBlade', 'cuttingOrbital', 'poisonCloud']) run.command('give_weapon', weapon);
    run.command('go_to_room', 'trap');
    run.press('pause');
    run.play(2000);
    run.press('pause');
    run.until(() => run.world.clock - run.world.enteredAt === 1200);
    expect(run.world.saws).toHaveLength(3);
    expect(run.roomIs('locked')).toBe(true);
    run.play(1);
    expect(run.roomIs('cleared')).toBe(true);
    expect([run.world.saws, run.world.hazards]).toEqual([[], []]);
    expect(run.seen('player_hurt').length).toBeGreaterThan(1);
  });

  test('boss holds the exit, which opens when the boss is dead and takes only a fresh step', () => {
    const run = unarmedRun(PRACTICE);
    run.command('go_to_room', 'boss');
    Object.assign(run.player, CENTRE);
    run.play(2);
    killAll(run);
    run.play(30);
    expect(run.world).toMatchObject({ level: 1, score: 1000 });
    run.play(20, { left: true });
    run.until(() => run.world.level === 2, { right: true });
    expect(run.seen('level_started').map(({ level }) => level)).toEqual([1, 2]);
    expect(run.machines.keys()).toEqual(['room-0', 'scene']);
  });
});

/** Plays while watching that no locked room is left, and that no cleared one spawns. */
function watch(run, faults) {
  const { world } = run;
  const cleared = new Set();
  let lockedIn = '';
  return (isDone, input, maxTicks) =>
    run.until(
      () => {
        const here = `${world.level}:${world.room}`;
        for (const { type, level, room } of run.simulation.events) {
          if (type === 'room_entered' && lockedIn) faults.push(`seed ${world.seed} left ${lockedIn}`);
          if (type === 'room_locked') lockedIn = `${level}:${room}`;
          if (type !== 'room_cleared') continue;
          lockedIn = '';
          cleared.add(`${level}:${room}`);
        }
        if (lockedIn && lockedIn !== here) faults.push(`seed ${world.seed} left ${lockedIn}`);
        if (cleared.has(here) && (lockedIn || world.pests.length > 0))
          faults.push(`seed ${world.seed} spawned in ${here}`);
        return isDone();
      },
      input,
      maxTicks,
    );
}

/** Random keys that lean on a door, with many dashes. */
function rattle(run) {
  const random = createRandom(run.world.seed, 'rattle');
  let input = {};
  return () => {
    if (!random.chance(0.12)) return input;
    input = Object.fromEntries([...SIDES, 'dash'].map((button) => [button, random.chance(0.35)]));
    if (random.chance(0.1)) input[standAtDoor(run)] = true;
    return input;
  };
}

/** Walks to the oldest pest. */
function chase({ world, player }) {
  return () => {
    const { x, y } = routeTo(currentRoom(world).layout, world.pests[0] ?? player)(player, 18);
    return { left: x < player.x - 3, right: x > player.x + 3, up: y < player.y - 3, down: y > player.y + 3 };
  };
}

describe('under random input', () => {
  // A trap takes 20 seconds whatever the player does, so it comes up least.
  const KINDS = ['trap', 'boss', 'boss', 'waves', 'waves', ...Array(15).fill('fight')];

  function enter(seed) {
    const run = startRun(PRACTICE, seed);
    run.command('skip_to_level', 1 + (seed % 3));
    run.command('set_gene', 'dash', 5);
    run.command('go_to_room', KINDS[seed % KINDS.length]);
    return run;
  }

  test.each([0, 250, 500, 750])(
    'a locked room is never left, can be cleared, and never spawns again (250 seeds from %i)',
    (first) => {
      const faults = [];
      const counts = { dashed: 0, player_hurt: 0, returns: 0 };
      for (let seed = first; seed < first + 250; seed++) {
        const run = enter(seed);
        const { world } = run;
        const { room, level, clock } = world;
        const play = watch(run, faults);
        play(() => world.clock > clock + 150, rattle(run));
        // Only the machete, so that every pest must be reachable on foot; sharp, so that the test is quick.
        run.player.weapons = [{ ...run.player.weapons[0], damage: 4000, cooldown: 4 }];
        world.mutations = 1000;
        run.player.genes.speed = 5;
        play(() => run.machines.matches(roomKey(room), 'cleared'), chase(run), 9000);
        const clearedAt = world.clock;
        play(() => world.clock > clearedAt + 20 || run.simulation.over, rattle(run));
        if (world.level === level && !run.roomIs('locked')) {
          run.command('go_to_room', KINDS[seed % KINDS.length]);
          play(() => true);
        }
        for (const type of ['dashed', 'player_hurt']) counts[type] += run.seen(type).length;
        if (run.seen('room_entered').filter((entry) => entry.room === room).length > 1) counts.returns += 1;
      }
      expect(faults).toEqual([]);
      expect(Math.min(...Object.values(counts))).toBeGreaterThan(100);
    },
  );

  test('the invariants hold on every tick', () => {
    const broken = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const run = enter(seed);
      const isDone = () => {
        for (const [name, holds] of Object.entries(game.invariants)) {
          if (!holds(run.world, run.machines)) broken.add(`seed ${seed}: ${name}`);
        }
        return run.world.clock > 1300;
      };
      run.until(isDone, rattle(run));
    }
    expect([...broken]).toEqual([]);
  });
});
