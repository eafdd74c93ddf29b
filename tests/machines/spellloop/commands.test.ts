import { describe, expect, it } from 'vitest';
import { advance, encodeReplay, readReplay, start, verify } from '../../../engine/index.ts';
import { arena, game, Run } from './support.ts';

const AT = { x: 300, y: -400 };

describe('commands', () => {
  it('spawn what they name, where they say, with the source command', () => {
    const run = arena();
    run.command('spawn_specific_enemy', 'dragon_etereo', AT).command('spawn_elite', 'golem_runico', AT);
    run.command('spawn_boss', 'el_corazon_del_vacio', AT).command('force_spawn_boss', 'minotauro_de_fuego');
    run.command('force_spawn_elite').command('force_spawn_wave', 'heavy').play(70);
    expect(run.of('enemy_spawned', { source: 'command' })).toMatchObject([
      { enemy: 'dragon_etereo', tier: 4, distance: 500, ...AT },
      { enemy: 'golem_runico', tier: 2, ...AT },
      { enemy: 'el_corazon_del_vacio', tier: 0, ...AT },
      { enemy: 'minotauro_de_fuego', distance: 400 },
      { tier: 1 },
      ...Array(3).fill({ tier: 2 }),
    ]);
    expect(['elite_spawned', 'boss_spawned', 'wave_completed'].map((type) => run.of(type).length)).toEqual([2, 2, 1]);
  });

  it('leave the timetable alone', () => {
    const run = new Run()
      .disarm()
      .mow()
      .playTo(29.5)
      .command('force_spawn_wave', 'swarm')
      .command('force_spawn_elite')
      .playTo(121);
    expect(run.of('wave_started').map(({ wave }) => wave)).toEqual(['swarm', 'normal', 'normal', 'normal', 'mixed']);
    expect(run.of('wave_completed')).toHaveLength(4);
    expect(run.of('elite_spawned').at(-1).seconds).toBe(120);
  });

  it('are recorded, and replay under both engines', () => {
    const run = new Run({ bot: 'skilled' }).command('skip_to_phase', 4).command('force_spawn_wave', 'ambush');
    run
      .command('force_spawn_boss', 'minotauro_de_fuego')
      .command('force_spawn_elite')
      .command('spawn_elite', 'mago_abismal', AT);
    run
      .command('spawn_boss', 'el_conjurador_primigenio', AT)
      .command('spawn_specific_enemy', 'slime_arcano', AT)
      .play(1200);
    const { replay } = readReplay(encodeReplay(run.recorder.replay));
    expect(replay.commands).toHaveLength(7);
    expect(['fast', 'immer'].map((engine) => verify(game, replay, { engine }).ok)).toEqual([true, true]);
  });

  it.each([
    ['force_spawn_boss', ['dragon'], /el_conjurador_primigenio.*minotauro_de_fuego/],
    ['spawn_boss', ['slime_arcano', AT], /el_guardian_de_runas/],
    ['force_spawn_wave', ['huge'], /normal.*swarm.*heavy.*mixed.*ambush/],
    ['spawn_specific_enemy', ['orc', AT], /esqueleto_aprendiz.*coloso_de_tormenta/],
    ['spawn_elite', ['minotauro_de_fuego', AT], /esqueleto_aprendiz.*coloso_de_tormenta/],
    ['spawn_elite', ['slime_arcano', { x: 1 }], /position.*y/],
    ['skip_to_phase', [6], /1, 2, 3, 4.*5/],
    ['skip_to_phase', ['3'], /1, 2, 3, 4.*5/],
    ['win', [], /force_spawn_wave.*spawn_elite/],
  ])('%s with %j is refused with the valid choices', (name, args, choices) => {
    expect(() => arena().command(name, ...args)).toThrow(choices);
  });
});

describe('skip_to_phase', () => {
  const SIGNALS = [
    'phase_changed',
    'game_phase_infinite',
    'boss_incoming',
    'boss_spawned',
    'wave_started',
    'elite_spawned',
    'special_event_started',
    'special_event_ended',
  ];
  const signalsOf = (run) =>
    run.events
      .filter(({ type }) => SIGNALS.includes(type))
      .map(({ type, seconds, phase, boss, wave, event }) =>
        [seconds, type, phase ?? boss ?? wave ?? event].join(' ').trim(),
      );

  it('sets the clock, drops what was due earlier and warns of that minute’s boss', () => {
    expect(signalsOf(new Run().play(4).command('skip_to_phase', 3).playTo(631))).toEqual([
      '0 phase_changed 1',
      '600 phase_changed 3',
      '600 boss_incoming el_corazon_del_vacio',
      '600 wave_started mixed',
      '605 boss_spawned el_corazon_del_vacio',
      '630 wave_started heavy',
    ]);
  });

  it('ends a running event, and drops the wave that it held', () => {
    const run = new Run().mow().playTo(185);
    run.events.length = 0;
    expect(signalsOf(run.command('skip_to_phase', 5).playTo(1204)).sort()).toEqual([
      '1200 boss_incoming minotauro_de_fuego',
      '1200 game_phase_infinite',
      '1200 phase_changed 5',
      '1200 special_event_ended breather',
      '1200 wave_started ambush',
    ]);
  });

  it('can go back, and the timetable starts again', () => {
    const run = new Run().mow().command('skip_to_phase', 4).play(60);
    run.events.length = 0;
    expect(signalsOf(run.command('skip_to_phase', 1).playTo(301))).toEqual(
      expect.arrayContaining([
        '0 phase_changed 1',
        '30 wave_started normal',
        '120 elite_spawned',
        '180 special_event_started breather',
      ]),
    );
    expect(run.of('boss_spawned')).toMatchObject([{ boss: 'el_conjurador_primigenio', seconds: 300 }]);
  });
});

describe('setup', () => {
  it('refuses what it does not know, and names the valid choices', () => {
    expect(() => start(game, { seed: 1, setup: { godMode: true } })).toThrow(/invulnerable.*autoplayMenus/);
    expect(() => start(game, { seed: 1, setup: { invulnerable: 'yes' } })).toThrow(
      /invulnerable.*(boolean|true or false)/,
    );
  });

  it('ranks either mode, with nothing else switched on', () => {
    expect([{}, { invulnerable: false }, { rush: true }].map(game.ranked)).toEqual([true, true, true]);
    for (const option of ['invulnerable', 'autoplayMenus', 'horde'])
      expect(game.ranked({ rush: true, [option]: true }), option).toBe(false);
  });

  it('horde keeps 200 ordinary enemies on the field while they die', () => {
    let { state } = start(game, { seed: 1, setup: { invulnerable: true, autoplayMenus: true, horde: true } });
    for (let second = 0; second < 20; second++) {
      state = advance(game, state, [{ ticks: 60 }]).state;
      expect(state.world.enemies.filter(({ rank }) => rank !== 'elite' && rank !== 'boss')).toHaveLength(200);
    }
    expect(state.world.kills).toBeGreaterThan(3);
  });

  it('invulnerable keeps every hit point', () => {
    expect(new Run().disarm().command('skip_to_phase', 5).play(1800).player).toMatchObject({ hp: 100, slowUntil: 0 });
  });
});
