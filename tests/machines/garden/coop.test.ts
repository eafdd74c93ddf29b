import { createRandom } from 'retick';
import { describe, expect, test } from 'vitest';
import { CENTRE, DOORS, TOTEM_PLACE, TWIN_TOTEM_PLACE } from '../../../machines/garden/data/room.ts';
import game from '../../../machines/garden/game.ts';
import { distance } from '../../../machines/kit/index.ts';
import { resolveBindings } from '../../../viewer/client/input/bindings.ts';
import { harmTo, startRun, unarmedRun } from './run.ts';

/** Unarmed gardeners, 150 apart in a row across the start room. */
function party(players = 2, setup = {}) {
  const run = unarmedRun(setup, 1, players);
  for (const player of run.players) player.x = 200 + 150 * player.seat;
  return run;
}

function fell(run, seat) {
  Object.assign(run.players[seat], { hearts: 1, safeUntil: 0 });
  run.shoot(seat);
}

const heartsOf = (run) => run.players.map(({ hearts }) => hearts);
const isIdle = (run) => game.idle(run.world, run.machines);

test('each player moves, and is hurt as, their own gardener', () => {
  const run = party(3);
  run.play(10, [{ up: true }, {}, { down: true }]);
  expect(run.players.map(({ y }) => Math.round(y - CENTRE.y))).toEqual([-27, 0, 27]);
  run.shoot(1);
  expect(heartsOf(run)).toEqual([5, 4, 5]);
  expect(run.seen('player_hurt')).toMatchObject([{ player: 1 }]);
});

test('no key serves two players at one keyboard, and a lone player has both arrows and WASD', () => {
  for (const players of [2, 3, 4]) {
    const keys = resolveBindings({ ...game, players }).flatMap((seat) => Object.values(seat.keys));
    expect(keys.filter((codes) => codes.length === 0)).toEqual([]);
    expect(new Set(keys.flat()).size).toBe(keys.flat().length);
  }
  expect(resolveBindings(game)[0].keys.up).toEqual(['ArrowUp', 'KeyW']);
});

describe('pests', () => {
  test('hunt the nearest gardener, and turn from one who falls or leaves', () => {
    const run = party(3);
    const slug = run.pest('slug', 330, 150);
    expect(slug.target).toBe(2);
    run.presence(2, 'away');
    expect(slug.target).toBe(1);
    fell(run, 1);
    run.play(1);
    expect(slug.target).toBe(0);
  });

  test('turn to a gardener who comes nearer', () => {
    const run = party();
    const slug = run.pest('slug', -150);
    run.player.x = 700;
    run.play(45);
    expect(slug.target).toBe(1);
  });

  test('come in larger waves for a larger party, which counts only those who are here', () => {
    const pestsFor = (players, away = []) => {
      const run = party(players);
      for (const seat of away) run.presence(seat, 'away');
      run.command('skip_to_level', 3);
      run.command('go_to_room', 'fight');
      return run.world.pests.length;
    };
    const [one, two, four] = [1, 2, 4].map((players) => pestsFor(players));
    expect(two / one).toBeGreaterThan(1.4);
    expect(four / one).toBeGreaterThan(2.4);
    expect(pestsFor(4, [1, 2, 3])).toBe(one);
  });

  test('a boss takes the gardeners in turn, and is weaker when one has left', () => {
    const run = party(2, { invulnerable: true });
    run.command('go_to_room', 'boss');
    const [boss] = run.world.pests;
    const targets = new Set();
    run.until(() => targets.add(boss.target) && run.seen('boss_warned').length === 2);
    expect(targets.size).toBe(2);
    const harmOfSeed = () => {
      const before = harmTo(boss);
      const { x, y } = boss;
      run.world.seeds.push({
        id: 0,
        seat: 0,
        weapon: 'shootingOrbital',
        damage: 10,
        pierced: [],
        x,
        y,
        vx: 0,
        vy: 0,
        ticksLeft: 2,
      });
      run.play(1);
      return harmTo(boss) - before;
    };
    expect(harmOfSeed()).toBe(5);
    run.presence(1, 'away');
    expect(harmOfSeed()).toBe(10);
  });
});

describe('a door', () => {
  function atDoor(run, seats) {
    const [side] = Object.keys(run.world.rooms[0].doors);
    const { x, y, stepX, stepY } = DOORS[side];
    for (const seat of seats) Object.assign(run.players[seat], { x: x - stepX * 13, y: y - stepY * 13 });
    return () => run.until(() => run.world.room !== 0, { [side]: true });
  }

  test('takes a gathered party at once', () => {
    expect(atDoor(party(), [0, 1])()).toBe(1);
  });

  test('takes a straggler too, after a moment', () => {
    const run = party();
    expect(atDoor(run, [0])()).toBe(75);
    expect(distance(...run.players)).toBe(30);
  });

  test('does not wait for a player who is away', () => {
    const run = party();
    run.presence(1, 'away');
    expect(atDoor(run, [0])()).toBe(1);
  });
});

describe('a fallen gardener', () => {
  test('lies still until a partner has stood by for a second and a half', () => {
    const run = party();
    fell(run, 1);
    run.play(200, [{}, { left: true }]);
    expect(run.players[1]).toMatchObject({ hearts: 0, x: 350 });
    run.player.x = 320;
    expect(run.until(() => run.players[1].hearts > 0)).toBe(90);
    expect(run.seen('player_revived')).toMatchObject([{ player: 1, hearts: 2 }]);
  });

  test('gets up when the room is cleared', () => {
    const run = party();
    run.command('go_to_room', 'fight');
    fell(run, 1);
    for (const pest of run.world.pests) pest.hp = 0;
    run.play(1);
    expect(heartsOf(run)).toEqual([5, 1]);
  });

  test('ends the run only as the last one standing, whoever is away', () => {
    const run = party(3);
    run.presence(2, 'away');
    fell(run, 0);
    expect(run.isIn('exploring')).toBe(true);
    fell(run, 1);
    run.until(() => run.simulation.over);
    expect(run.seen('player_died')).toMatchObject([{ x: 350 }]);
  });

  test('gets a heart from the last one standing, if that one leaves', () => {
    const run = party();
    fell(run, 0);
    run.presence(1, 'away');
    expect(heartsOf(run)).toEqual([1, 4]);
  });
});

describe('a player who is away', () => {
  test('is not hurt, and comes back beside a partner', () => {
    const run = party();
    run.presence(1, 'away');
    run.shoot(1);
    run.presence(1, 'here');
    run.shoot(1);
    expect(run.players[1]).toMatchObject({ hearts: 5, y: run.player.y });
    expect(Math.abs(run.players[1].x - run.player.x)).toBe(36);
  });

  test.each([
    ['pinwheel', 216, 12, 180],
    ['screens', 184, 141, 148],
    ['topiary', 177, 94, 141],
  ])('comes back on the other side of a partner who stands by a hedge, in %s', (layout, x, y, returnX) => {
    const run = party();
    run.world.rooms[0].layout = layout;
    run.presence(1, 'away');
    Object.assign(run.player, { x, y });
    run.presence(1, 'here');
    expect(run.players[1]).toMatchObject({ x: returnX, y });
  });

  test('stops the garden only if nobody else is here', () => {
    const run = party();
    run.presence(0, 'away');
    const { clock } = run.world;
    run.play(5);
    run.presence(1, 'away');
    run.play(50);
    expect(run.world.clock).toBe(clock + 5);
  });
});

describe('the mutation choice', () => {
  function choosing(players = 2) {
    const run = party(players);
    run.world.xp = 10;
    run.play(1);
    return run;
  }

  test('gives each player their own offers and cursor', () => {
    const run = choosing();
    const [first, second] = run.players.map(({ mutationMenu }) => mutationMenu.choices);
    run.press('right', 1);
    run.press('confirm', 1);
    expect(run.isIn('mutationChoice')).toBe(true);
    run.press('confirm', 0);
    expect(run.seen('mutation_chosen')).toMatchObject([
      { ...second[1], player: 1 },
      { ...first[0], player: 0 },
    ]);
    expect(run.world).toMatchObject({ xp: 0, mutations: 1 });
  });

  test('waits for ever until somebody has chosen, and then for ten seconds', () => {
    const run = choosing();
    run.play(700);
    expect(isIdle(run)).toBe(true);
    run.play(1, { confirm: true });
    expect(isIdle(run)).toBe(false);
    expect(run.until(() => run.isIn('exploring'))).toBe(600);
    expect(run.seen('mutation_chosen')).toHaveLength(2);
  });

  test('chooses for a player who is away, and does not hurry the other', () => {
    const run = choosing();
    run.presence(1, 'away');
    run.play(700);
    expect(run.seen('mutation_chosen')).toMatchObject([{ player: 1 }]);
  });
});

test('anyone may end a pause, and the overruled player cannot pause again at once', () => {
  const run = party();
  run.press('pause', 1);
  expect(run.isIn('paused')).toBe(true);
  run.press('confirm', 0);
  run.press('pause', 1);
  expect(run.isIn('exploring')).toBe(true);
  run.play(1800);
  run.press('pause', 1);
  expect(run.isIn('paused')).toBe(true);
});

describe("an ancestor's totem", () => {
  function foundBySecond() {
    const run = party();
    run.world.totem = { room: 0, ancestor: { level: 1, genes: { speed: 2 } }, finder: 0, splice: null };
    Object.assign(run.players[1], TOTEM_PLACE);
    run.play(1);
    return run;
  }

  test('answers to its finder, and splices only them', () => {
    const run = foundBySecond();
    run.press('confirm', 0);
    expect(run.isIn('totemChoice.asking')).toBe(true);
    run.press('confirm', 1);
    expect(run.players.map(({ genes }) => genes.speed)).toEqual([0, 2]);
  });

  test('is declined after ten seconds', () => {
    const run = foundBySecond();
    expect(run.until(() => run.seen('totem_declined').length > 0)).toBe(600);
  });
});

test('the twin totem crosses two who stand at it, once each', () => {
  const run = party(3);
  run.world.twinTotem.room = 0;
  Object.assign(run.players[0].genes, { speed: 2, dash: 2 });
  Object.assign(run.players[1].genes, { life: 3 });
  const standAt = (seat) => {
    Object.assign(run.players[seat], TWIN_TOTEM_PLACE);
    run.play(100);
    run.press('confirm', seat);
    return run.seen('genes_crossed').map(({ player, partner }) => `${player} from ${partner}`);
  };
  expect(standAt(0)).toEqual([]);
  expect(standAt(1)).toEqual(['0 from 1', '1 from 0']);
  const [first, second] = run.players.map(({ genes }) => genes);
  expect([first.life, second.life, second.speed + second.dash]).toEqual([3, 2, 2]);
  expect(standAt(1)).toHaveLength(2);
  expect(standAt(2).slice(2)).toEqual(['2 from 0']);
  expect(startRun().world.twinTotem).toBeNull();
});

test('the invariants hold for players who play at random, and come and go', () => {
  const broken = new Set();
  let revivals = 0;
  for (let seed = 0; seed < 16; seed++) {
    const players = 2 + (seed % 3);
    const run = startRun({}, seed, players);
    const random = createRandom(seed, 'presence');
    const bot = run.bot('random');
    run.command('skip_to_level', 1 + (Math.floor(seed / 4) % 3));
    run.command('go_to_room', ['waves', 'boss', 'trap', 'chest'][seed % 4]);
    for (const player of run.players) player.hearts = 2;
    for (let tick = 0; tick < 1000 && !run.simulation.over; tick++) {
      if (random.chance(0.02)) run.presence(random.int(0, players - 1), random.pick(['here', 'here', 'away']));
      else run.play(1, bot());
      for (const [name, holds] of Object.entries(game.invariants)) {
        if (!holds(run.world, run.machines)) broken.add(`seed ${seed}: ${name}`);
      }
    }
    revivals += run.seen('player_revived').length;
  }
  expect([...broken]).toEqual([]);
  expect(revivals).toBeGreaterThan(0);
});
