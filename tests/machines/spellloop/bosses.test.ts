import { describe, expect, it } from 'vitest';
import { apart, arena } from './support.ts';

function fight(name, x = 250) {
  const run = arena();
  // Hurt, so that blows are reported, but never dead.
  run.afterTick = () => {
    run.player.hp = 100;
  };
  const boss = run.spawn(name, x, 0, 'spawn_boss');
  const isIn = (state) => run.machines.matches(`boss-${boss.id}`, `fighting.${state}`);
  const reach = (move, input = {}) => run.until(() => isIn(`move.${move}`), input);
  const hurts = () => run.of('player_hurt').map(({ by }) => by);
  return { run, boss, isIn, reach, hurts };
}

describe('every boss', () => {
  it.each([
    ['el_conjurador_primigenio', [0.6, 0.3]],
    ['el_corazon_del_vacio', [0.5, 0.2]],
    ['el_guardian_de_runas', [0.6, 0.25]],
    ['minotauro_de_fuego', [0.3]],
  ])('%s changes stage at %j of its HP, and its machine ends with it', (name, shares) => {
    const { run, boss } = fight(name);
    const full = boss.hp;
    run.play(80);
    shares.forEach((share, index) => {
      boss.hp = full * share + 1;
      expect(run.play(2).of('boss_stage_changed')).toHaveLength(index);
      boss.hp = full * share;
      expect(run.play(2).of('boss_stage_changed').at(-1)).toMatchObject({ boss: name, stage: index + 2 });
    });
    boss.hp = 0;
    expect(run.tick().of('boss_defeated', { boss: name })).toHaveLength(1);
    expect(run.machines.keys()).toEqual(['director', 'scene']);
  });

  it('stands still in a pause, timers and all', () => {
    const { run, reach, isIn } = fight('minotauro_de_fuego');
    reach('pawing').tick({ pause: true }).play(600);
    expect(isIn('move.pawing')).toBe(true);
    run.tick({ pause: true }).play(55);
    expect(isIn('move.charging')).toBe(true);
  });

  it('can fall on the same tick as another', () => {
    const { run, boss } = fight('el_guardian_de_runas');
    run.spawn('el_guardian_de_runas', -250, 0, 'spawn_boss').hp = 0;
    boss.hp = 0;
    expect(run.tick().of('boss_defeated')).toHaveLength(2);
  });
});

describe('El Conjurador Primigenio', () => {
  it('summons skeletons from the rifts that it marked', () => {
    const { run, reach } = fight('el_conjurador_primigenio');
    const rifts = [...reach('summoning').world.hazards];
    expect(run.of('enemy_spawned', { source: 'summon' })).toEqual([]);
    const raised = reach('stalking').of('enemy_spawned', { source: 'summon', enemy: 'esqueleto_aprendiz' });
    expect(raised.map((skeleton, index) => apart(skeleton, rifts[index]))).toEqual([0, 0, 0]);
  });

  it('shoots and teleports', () => {
    const { boss, reach } = fight('el_conjurador_primigenio');
    reach('aiming');
    expect(reach('stalking').world.bolts).toHaveLength(3);
    const rift = reach('vanishing').world.hazards.at(-1);
    expect(apart(boss, rift)).toBeGreaterThan(10);
    reach('aiming');
    expect(apart(boss, rift)).toBe(0);
  });
});

describe('El Corazón del Vacío', () => {
  it('pulls the mage in, through its aura, and then blasts', () => {
    const { run, reach, hurts } = fight('el_corazon_del_vacio');
    expect(reach('gathering').play(40).player.x).toBe(0);
    expect(reach('pulling').play(59).player.x).toBeCloseTo(70, 6);
    reach('blasting');
    expect(hurts()).toContain('aura');
    run.player.x -= 110;
    reach('stalking').play(2);
    expect(hurts().at(-1)).toBe('blast');
  });

  it('cannot catch a mage who walks against the pull', () => {
    const { reach, hurts } = fight('el_corazon_del_vacio');
    reach('pulling');
    reach('stalking', { left: true }).play(20);
    expect(hurts()).toEqual([]);
  });
});

describe('El Guardián de Runas', () => {
  /** Whether each of a steady stream of ice shards lands. */
  function shardsLanding(name) {
    const { run, boss } = fight(name, 180);
    return Array.from({ length: 9 }, () => {
      const before = boss.hp;
      run.learn('ice_wand').tick().disarm().play(26);
      Object.assign(boss, { x: 180, y: 0 });
      return boss.hp < before;
    });
  }

  it('stops some shots with its shields and lets others through as they turn', () => {
    expect(new Set(shardsLanding('el_guardian_de_runas'))).toEqual(new Set([true, false]));
    expect(new Set(shardsLanding('el_conjurador_primigenio'))).toEqual(new Set([true]));
  });

  it('writes a rune under the mage that blasts after a second', () => {
    const { run, reach, hurts } = fight('el_guardian_de_runas');
    reach('inscribing').play(55);
    expect(hurts()).toEqual([]);
    run.play(10);
    expect(hurts()).toEqual(['blast']);
  });
});

describe('Minotauro de Fuego', () => {
  function chargeSpeed({ run, boss, reach }) {
    reach('pawing');
    reach('charging');
    const from = { ...boss };
    run.play(10);
    return apart(boss, from) * 6;
  }

  it('charges down the lane that it marked, and misses a mage who steps out', () => {
    const stays = fight('minotauro_de_fuego');
    expect(stays.reach('pawing').world.hazards.at(-1).kind).toBe('lane');
    expect(chargeSpeed(stays)).toBeCloseTo(450, 6);
    stays.reach('pawing');
    expect(stays.hurts()).toEqual(['minotauro_de_fuego']);
    const leaves = fight('minotauro_de_fuego');
    leaves.reach('pawing').play(100, { up: true });
    expect(leaves.hurts()).toEqual([]);
  });

  it('leaves a ring of fire where it stomps', () => {
    const { reach } = fight('minotauro_de_fuego');
    reach('stomping');
    expect(reach('stalking').world.hazards.filter(({ kind }) => kind === 'fire')).toHaveLength(6);
  });

  it('is faster and stronger once enraged, and burns its lane', () => {
    const enraged = fight('minotauro_de_fuego');
    enraged.boss.hp *= 0.3;
    expect(chargeSpeed(enraged)).toBeCloseTo(540, 6);
    expect(enraged.run.world.hazards.some(({ kind }) => kind === 'fire')).toBe(true);
    expect(enraged.run.play(30).of('player_hurt')[0].damage).toBeCloseTo(28 * 1.4);
  });
});

it("the heart's aura deals two fifths of its damage", () => {
  const run = arena().command('spawn_boss', 'el_corazon_del_vacio', { x: 60, y: 0 });
  run.until(() => run.of('player_hurt').length > 0);
  expect(run.of('player_hurt')[0].damage).toBe(10);
});
