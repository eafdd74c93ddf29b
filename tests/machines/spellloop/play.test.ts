import { describe, expect, it } from 'vitest';
import { advance } from '../../../engine/index.ts';
import { arena, game, Run } from './support.ts';

const scene = (run) => run.machines.value('scene');

function atLevelUp(seed = 1) {
  const run = new Run({ seed, setup: {} }).tick({ confirm: true });
  run.player.xp = 8;
  return run.tick();
}

describe('scenes', () => {
  it('stop the run clock on the title, in a pause and at a level-up', () => {
    const run = new Run({ setup: {} }).play(100, { right: true });
    expect([scene(run), run.world.clockTicks, run.player.x]).toEqual(['title', 0, 0]);
    run.tick({ confirm: true }).play(60).play(100, { pause: true });
    expect([scene(run), run.world.clockTicks, game.idle(run.world, run.machines)]).toEqual(['paused', 60, true]);
    run.tick().tick({ pause: true }).player.xp = 8;
    run.play(100);
    expect([scene(run), run.world.clockTicks]).toEqual(['levelUp', 61]);
  });

  it.each([1, 2, 3, 4, 5])('end within six minutes for a mage who stands still (seed %d)', (seed) => {
    const run = new Run({ seed, setup: { autoplayMenus: true } });
    run.until(() => run.recorder.ending, {}, 6 * 3600);
    const [death] = run.of('player_died');
    expect(run.recorder.simulation.outcome()).toMatchObject({ over: true, score: Math.floor(death.seconds) });
  });
});

describe('the mage', () => {
  it('starts with 100 HP and the ice wand, and walks 120 a second in any direction', () => {
    expect(new Run().player).toMatchObject({ hp: 100, spells: [{ name: 'ice_wand', level: 1 }] });
    expect(arena().play(60, { right: true }).player).toMatchObject({ x: 120, y: 0 });
    const { x, y } = arena().play(60, { up: true, left: true }).player;
    expect(Math.hypot(x, y)).toBeCloseTo(120, 9);
  });

  it('pays 5 + 3L XP for a level', () => {
    const run = arena();
    for (const [index, cost] of [8, 11, 14, 17].entries()) {
      run.player.xp = cost - 0.5;
      expect(run.tick().player.level).toBe(index + 1);
      run.player.xp = cost + 1;
      expect(run.tick().player).toMatchObject({ level: index + 2, xp: 1 });
    }
  });

  it('is offered four different choices, and gets the marked one', () => {
    const run = atLevelUp();
    const choices = structuredClone(run.world.menu.choices);
    expect(new Set(choices.map(({ spell, stat }) => spell ?? stat)).size).toBe(4);
    run.tick({ left: true }).tick({ confirm: true });
    expect(run.of('upgrade_chosen')).toMatchObject([choices[3]]);
    expect(scene(run)).toBe('playing');
  });

  it('ends with six spells of level eight, and then levels without a stop', () => {
    const run = new Run();
    run.player.xp = 1e9;
    run.play(400);
    expect(run.player.spells.map(({ level }) => level)).toEqual([8, 8, 8, 8, 8, 8]);
    expect([run.player.level, run.world.clockTicks]).toEqual([401, 400]);
  });

  it('loses no XP when the field is full of gems', () => {
    const run = arena();
    for (let kill = 0; kill < 150; kill++) run.spawn('esqueleto_aprendiz', 400).hp = 0;
    const { pickups } = run.tick().world;
    expect([pickups.length, pickups.reduce((sum, { xp }) => sum + xp, 0)]).toEqual([80, 150]);
  });
});

describe('stats', () => {
  const withStat = (stat, level) => {
    const run = arena();
    run.player.stats[stat] = level;
    return run;
  };

  it('power, haste and area work on spells', () => {
    const run = withStat('power', 5);
    Object.assign(run.player.stats, { haste: 10, area: 5 });
    const dummies = [run.dummy(100), run.dummy(160)];
    const [first, second] = run.learn('earth_spike').play(73).of('spell_cast');
    expect(second.tick - first.tick).toBe(72);
    expect(dummies.map(({ hp }) => hp)).toEqual([948, 948]);
  });

  it('armour, recovery, vitality, swiftness and magnet work on the mage', () => {
    const armoured = withStat('armour', 10);
    armoured.spawn('esqueleto_aprendiz', 5);
    expect(armoured.player.hp).toBeCloseTo(100 - 6 / 1.8);
    const healing = withStat('recovery', 10);
    healing.player.stats.vitality = 1;
    expect([healing.play(600).player.hp, healing.play(600).player.hp]).toEqual([110, 115]);
    expect(withStat('swiftness', 5).play(60, { down: true }).player.y).toBe(150);
    const gathered = [0, 5].map((level) => {
      const run = withStat('magnet', level);
      run.spawn('esqueleto_aprendiz', 150).hp = 0;
      return run.play(40).player.xp;
    });
    expect(gathered).toEqual([0, 1]);
  });
});

describe('a run by the bot', () => {
  it('keeps every invariant, and changes keys at a person’s pace', () => {
    const run = new Run({ seed: 3, setup: {}, bot: 'skilled' });
    const broken = new Set();
    run.afterTick = () => {
      for (const [name, holds] of Object.entries(game.invariants))
        if (!holds(run.world, run.machines)) broken.add(name);
    };
    run.playTo(400);
    expect([...broken]).toEqual([]);
    expect(run.of('boss_spawned')).toHaveLength(1);
    expect(run.recorder.replay.inputs.length / (run.recorder.ticks / 60)).toBeLessThan(6);
  });

  it('goes on the same from a state restored through JSON, whatever ran in between', () => {
    const run = new Run().command('skip_to_phase', 5).play(901);
    const restored = JSON.parse(JSON.stringify(run.recorder.simulation.snapshot()));
    const straight = run.play(300, { up: true }).recorder.simulation.snapshot();
    new Run({ seed: 9 }).command('skip_to_phase', 4).play(500);
    expect(advance(game, restored, [{ ticks: 300, inputs: [{ up: true }] }]).state).toEqual(
      JSON.parse(JSON.stringify(straight)),
    );
  });
});
