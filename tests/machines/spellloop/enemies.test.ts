import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ENEMY_NAMES, speciesOf } from '../../../machines/spellloop/data/enemies.ts';
import { apart, arena } from './support.ts';

const hurts = (run) => run.of('player_hurt').map(({ by }) => by);

function trail(kind, ticks) {
  const run = arena();
  const enemy = run.spawn(kind, 600);
  return Array.from({ length: ticks }, () => {
    const { x, y } = enemy;
    run.tick();
    return { x: enemy.x - x, y: enemy.y - y };
  });
}

describe('every enemy', () => {
  it('walks at its speed and hurts by touch, once in each moment of grace', () => {
    const run = arena();
    const skeleton = run.spawn('esqueleto_aprendiz', 100);
    const { x } = skeleton;
    run.play(60);
    expect(x - skeleton.x).toBeCloseTo(45, 6);
    run.until(() => run.player.hp < 100).play(39);
    expect(run.player.hp).toBe(94);
    expect(run.tick().player.hp).toBe(88);
  });

  it('pushes others apart', () => {
    const run = arena();
    const [first, second] = [run.spawn('esqueleto_aprendiz', 400), run.spawn('esqueleto_aprendiz', 400)];
    run.play(60);
    expect(apart(first, second)).toBeGreaterThan(20);
  });
});

describe('tier 1', () => {
  it('duende_sombrio zigzags', () => {
    const steps = trail('duende_sombrio', 130);
    expect(steps.filter((step, index) => index > 0 && step.y * steps[index - 1].y < 0).length).toBe(4);
    expect(steps.every(({ x }) => x < 0)).toBe(true);
  });

  it('murcielago_etereo flits: it darts and hovers', () => {
    const speeds = trail('murcielago_etereo', 64).map(({ x, y }) => Math.hypot(x, y));
    expect(Math.max(...speeds) / Math.min(...speeds)).toBeGreaterThan(5);
  });

  it('slime_arcano splits in two, once', () => {
    const run = arena();
    run.spawn('slime_arcano', 300).hp = 0;
    expect(run.tick().of('enemy_spawned', { source: 'summon', enemy: 'slime_arcano' })).toHaveLength(2);
    for (const fragment of run.world.enemies) fragment.hp = 0;
    expect(run.tick().world.enemies).toEqual([]);
  });

  it('arana_venenosa poisons for three seconds', () => {
    const run = arena();
    run.spawn('arana_venenosa', 5).hp = 0;
    run.player.hurtAt = run.world.playTicks;
    expect(run.player.hp).toBe(95);
    run.tick().world.pickups.length = 0;
    expect(run.play(400).player.hp).toBe(89);
  });

  it('hongo_errante bursts on death, after a warning', () => {
    const run = arena();
    run.spawn('hongo_errante', 40).hp = 0;
    expect(hurts(run.play(35))).toEqual([]);
    expect(hurts(run.play(30))).toEqual(['spores']);
  });
});

describe('tier 2', () => {
  it('guerrero_espectral blocks a blow, and then needs time', () => {
    const run = arena();
    const warrior = run.dummy(100, 0, 'guerrero_espectral');
    run.learn('ice_wand').play(60);
    expect(warrior.hp).toBe(1000);
    run.play(60);
    expect(warrior.hp).toBe(986);
  });

  it('lobo_de_cristal bites harder in a pack of three', () => {
    const bite = (wolves) => {
      const run = arena();
      for (let wolf = 0; wolf < wolves; wolf++) run.spawn('lobo_de_cristal', 150, wolf * 30);
      return run.until(() => run.player.hp < 100).of('player_hurt')[0].damage;
    };
    expect([1, 2, 3].map(bite)).toEqual([10, 10, 14]);
  });

  it('hechicero_desgastado keeps its distance and shoots', () => {
    const run = arena();
    const sorcerer = run.spawn('hechicero_desgastado', 220);
    expect(hurts(run.play(400))).toEqual(['arcane_bolt', 'arcane_bolt']);
    expect(apart(sorcerer, run.player)).toBeGreaterThan(180);
  });

  it('sombra_flotante phases out, and is then neither hurt nor hurtful', () => {
    const maxQuiet = (kind) => {
      const run = arena();
      const enemy = Object.assign(run.spawn(kind, 5), { hp: 1e6 });
      const struck = [];
      run.learn('lightning').afterTick = () => {
        run.player.hp = 100;
        run.player.spells[0].readyAt = 0;
        if (enemy.hitAt === run.world.playTicks) struck.push(enemy.hitAt);
      };
      const bitten = run
        .play(600)
        .of('player_hurt')
        .map(({ tick }) => tick);
      return [struck, bitten].map((ticks) => Math.max(...ticks.slice(1).map((tick, index) => tick - ticks[index])));
    };
    expect(maxQuiet('esqueleto_aprendiz')).toEqual([1, 40]);
    expect(Math.min(...maxQuiet('sombra_flotante'))).toBeGreaterThan(80);
  });
});

describe('a telegraphed attack', () => {
  it.each([
    ['golem_runico', 70, 'stomp', 'stomp', { left: true }],
    ['titan_arcano', 120, 'stomp', 'stomp', { left: true }],
    ['cuervo_de_ceniza', 170, 'lane', 'cuervo_de_ceniza', { up: true }],
    ['caballero_del_vacio', 230, 'lane', 'caballero_del_vacio', { up: true }],
    ['senor_de_las_llamas', 300, 'fire', 'fire', { up: true }],
    ['reina_del_hielo', 300, 'frost', 'frost', { up: true }],
    ['dragon_etereo', 150, 'breath', 'breath', { up: true }],
    ['coloso_de_tormenta', 300, 'lightning', 'lightning', { up: true }],
  ])('of %s, from %d away, marks the ground (%s), hits who stays and misses who leaves', (kind, x, mark, by, away) => {
    const [stays, leaves] = [{}, away].map((input) => {
      const run = arena();
      run.spawn(kind, x);
      run.until(() => run.world.hazards.length > 0);
      expect(run.world.hazards[0].kind).toBe(mark);
      expect(hurts(run.play(30, input))).toEqual([]);
      return hurts(run.play(60, input));
    });
    expect(stays[0]).toBe(by);
    expect(leaves).toEqual([]);
  });
});

describe('tier 3', () => {
  it('serpiente_de_fuego leaves fire that burns', () => {
    const run = arena();
    const snake = run.spawn('serpiente_de_fuego', 300);
    const [fire, ...others] = run.play(140).world.hazards;
    expect(others.length).toBeGreaterThan(1);
    expect(apart(fire, snake)).toBeGreaterThan(60);
    Object.assign(run.player, { x: fire.x, y: fire.y });
    expect(hurts(run.tick())).toEqual(['fire']);
  });

  it.each(['elemental_de_hielo', 'reina_del_hielo'])('%s slows the mage', (kind) => {
    const run = arena();
    run.spawn(kind, 200);
    expect(run.until(() => run.player.hp < 100).play(10, { left: true }).player.x).toBeCloseTo(-12, 6);
  });

  it('mago_abismal teleports to where a rift showed', () => {
    const run = arena();
    const mage = run.spawn('mago_abismal', 440);
    const [rift] = run.until(() => run.world.hazards.length > 0).world.hazards;
    run.play(38);
    expect(mage.x).toBeGreaterThan(430);
    run.play(3);
    expect(apart(mage, rift)).toBeLessThan(2);
  });

  it('corruptor_alado strengthens allies near it', () => {
    const run = arena();
    run.spawn('esqueleto_aprendiz', 60);
    run.spawn('corruptor_alado', 160);
    expect(run.until(() => run.player.hp < 100).of('player_hurt')[0].damage).toBeCloseTo(6 * 1.4);
  });

  it('sacerdote_hueco heals allies near it, up to full', () => {
    const run = arena();
    const allies = [
      [330, 5],
      [360, 19],
      [-300, 5],
    ].map(([x, hp]) => Object.assign(run.dummy(x), { hp }));
    run.spawn('sacerdote_hueco', 300);
    run.play(20);
    expect(allies.map(({ hp }) => hp)).toEqual([10, 20, 5]);
  });
});

describe('tier 4', () => {
  it('titan_arcano is armoured', () => {
    const run = arena();
    const titan = run.dummy(100, 0, 'titan_arcano');
    run.learn('lightning').tick();
    expect(titan.hp).toBe(1000 - 15 * 0.6);
  });

  it('a crowd of casters keeps at most three zones of a kind on the ground', () => {
    const run = arena();
    for (let queen = 0; queen < 8; queen++) run.spawn('reina_del_hielo', 250, queen * 20);
    expect(run.play(40).world.hazards).toHaveLength(3);
  });

  it('archimago_perdido changes its shots', () => {
    const run = arena();
    run.spawn('archimago_perdido', 200);
    expect(new Set(hurts(run.play(600)))).toEqual(new Set(['fire_bolt', 'ice_bolt', 'poison_bolt']));
  });
});

it("each enemy has the figures that the game's page gives", () => {
  const rows = readFileSync('docs/games/spellloop.md', 'utf8').matchAll(/^\| ([1-4]) \| `(\w+)` \| ([\d /]+) \|/gm);
  const printed = Object.fromEntries([...rows].map(([, tier, kind, figures]) => [kind, `${tier}: ${figures}`]));
  const figuresOf = ({ tier, hp, damage, speed, xp }) => `${tier}: ${[hp, damage, speed, xp].join(' / ')}`;
  expect(Object.fromEntries(ENEMY_NAMES.map((kind) => [kind, figuresOf(speciesOf(kind))]))).toEqual(printed);
});
