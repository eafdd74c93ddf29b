import { beforeAll, describe, expect, it } from 'vitest';
import { arena, Run } from './support.ts';

const scene = (run) => run.machines.value('scene');
const outcome = (run) => run.recorder.simulation.outcome();
const press = (run, ...buttons) => buttons.reduce((same, button) => same.tick({ [button]: true }).tick(), run);

describe('the title', () => {
  const started = (run) => run.of('run_started').map(({ mode, spell }) => [mode, spell]);

  it.each([
    [{}, [], 'classic', 'ice_wand'],
    [{}, ['down', 'right', 'right'], 'rush', 'lightning'],
    [{ rush: true }, ['left'], 'rush', 'wind_blades'],
    [{ rush: true }, ['up'], 'classic', 'ice_wand'],
  ])('with the setup %j and %j starts a %s run with %s', (setup, buttons, mode, spell) => {
    const run = press(new Run({ setup }), ...buttons, 'confirm');
    expect(started(run)).toEqual([[mode, spell]]);
    expect(run.player.spells).toMatchObject([{ name: spell }]);
    expect(outcome(run).mode).toBe(mode === 'rush' ? 'rush' : undefined);
  });

  it('gives a rush the same timetable and enemies as the setup does', () => {
    const [chosen, preset] = [press(new Run({ setup: {} }), 'down'), new Run({ setup: { rush: true } })].map(
      (run) => press(run, 'confirm').mow().playTo(61).world,
    );
    expect(chosen).toEqual(preset);
  });

  it('takes moves, and ignores those that do not fit the scene', () => {
    const run = new Run({ setup: {} }).move('choose', 3).move('first_spell', 'fire_wand').move('choose', 1);
    run.move('first_spell', 'lightning').move('choose', 0);
    expect([started(run), scene(run), run.player.spells[0].name]).toEqual([
      [['rush', 'fire_wand']],
      'playing',
      'fire_wand',
    ]);
  });
});

describe('the fourth boss', () => {
  const beaten = (setup) => press(new Run({ setup }), 'confirm').mow().command('skip_to_phase', 5).play(301);

  it('brings a victory that stops the clock, and may end the run', () => {
    const run = beaten({}).play(60);
    expect([scene(run), outcome(run).over]).toEqual(['victory', false]);
    expect(outcome(press(run, 'down').tick({ confirm: true }))).toMatchObject({ over: true, won: true, score: 1205 });
  });

  it('lets the run go on, and wins it only once', () => {
    const run = press(beaten({}), 'confirm').command('skip_to_phase', 5).play(400);
    expect([scene(run), run.of('victory').length, run.of('boss_defeated').length]).toEqual(['playing', 1, 2]);
  });

  it('does not stop autoplay', () => {
    const run = beaten({ autoplayMenus: true });
    expect([scene(run), outcome(run).won]).toEqual(['playing', true]);
  });

  it('wins nothing when a command brought it', () => {
    const run = arena().mow().command('force_spawn_boss', 'minotauro_de_fuego').play(5);
    expect(outcome(run)).toMatchObject({ bosses: 1, won: false });
  });
});

it.each([
  ['esqueleto_aprendiz', 5, 'esqueleto_aprendiz'],
  ['hechicero_desgastado', 150, 'arcane_bolt'],
  ['reina_del_hielo', 300, 'frost'],
])('a death names its killer, %s', (enemy, x, by) => {
  const run = arena();
  run.player.hp = 1;
  run.spawn(enemy, x);
  expect(run.until(() => run.recorder.ending).of('player_died')).toMatchObject([{ enemy, by }]);
});

describe('a rush', () => {
  let run: Run;
  beforeAll(() => {
    run = new Run({ setup: { rush: true, invulnerable: true, autoplayMenus: true } }).disarm();
    run.mow(({ kind }) => kind === 'el_conjurador_primigenio').playTo(300);
  });

  it('has a phase and a boss each minute, though the first boss still lives', () => {
    const times = (type) => run.of(type).map(({ seconds }) => seconds);
    expect(times('phase_changed')).toEqual([0, 60, 120, 180, 240]);
    expect(times('boss_spawned')).toEqual([60, 120, 180, 240]);
    expect(times('boss_incoming')).toEqual([55, 115, 175, 235]);
    expect(times('game_phase_infinite')).toEqual([]);
  });

  it('ends in a win at five minutes', () => {
    expect([run.recorder.ending, run.world.hasWon]).toEqual([{ reason: 'over' }, true]);
    expect(run.of('victory')).toMatchObject([{ seconds: 300 }]);
  });

  it('scores ten for each XP defeated, and a hundred for each HP at dawn', () => {
    const short = arena();
    Object.assign(short.world, { mode: 'rush', clockTicks: 300 * 60 - 3 });
    short.spawn('golem_runico', 400).hp = 0;
    short.player.hp = 37;
    expect([outcome(short.tick()).score, outcome(short.tick()).score]).toEqual([50, 3750]);
  });
});
