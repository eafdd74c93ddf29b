import { defineGame } from 'retick';
import { conjurador } from './bosses/conjurador.ts';
import { corazon } from './bosses/corazon.ts';
import { driveBosses } from './bosses/drive.ts';
import { guardian } from './bosses/guardian.ts';
import { minotauro } from './bosses/minotauro.ts';
import { skilled } from './bot.ts';
import { commands } from './commands.ts';
import { director } from './director/machine.ts';
import { runDirector } from './director/run.ts';
import { refillHorde } from './director/trickle.ts';
import { checkEnding, scoreOf } from './endings.ts';
import { useAbilities } from './enemies/abilities.ts';
import { partCrowd } from './enemies/crowd.ts';
import { clearDead, touchPlayer } from './enemies/damage.ts';
import { moveEnemies, recallStragglers } from './enemies/move.ts';
import { flyBolts, runHazards } from './hazards.ts';
import { invariants } from './invariants.ts';
import { moves, runChoices, runTitle } from './menus.ts';
import { collectPickups } from './pickups.ts';
import { movePlayer, tendPlayer } from './player.ts';
import { scene } from './scene.ts';
import { fadeEffects } from './signals.ts';
import { burnEnemies } from './spells/burn.ts';
import { castSpells } from './spells/cast.ts';
import { flySpellShots } from './spells/shots.ts';
import { levelUp } from './upgrades.ts';
import { type Charts, type Context, createWorld, type World } from './world.ts';

function playTick(world: World, context: Context): void {
  world.clockTicks += 1;
  world.playTicks += 1;
  movePlayer(world, context);
  driveBosses(world, context);
  runDirector(world, context);
  moveEnemies(world);
  partCrowd(world);
  recallStragglers(world, context);
  useAbilities(world, context);
  touchPlayer(world, context);
  flyBolts(world, context);
  runHazards(world, context);
  castSpells(world, context);
  flySpellShots(world, context);
  burnEnemies(world);
  const someDied = clearDead(world, context);
  if (world.horde && (someDied || world.playTicks === 1)) refillHorde(world, context);
  collectPickups(world, context);
  tendPlayer(world);
  fadeEffects(world);
  if (!checkEnding(world, context)) levelUp(world, context);
  if (world.autoplayMenus) runChoices(world, context);
}

function tick(world: World, context: Context): void {
  const { machines } = context;
  const { confirm, pause } = context.pressed[0];
  switch (machines.value('scene')) {
    case 'title':
      runTitle(world, context);
      break;
    case 'playing':
      if (pause) machines.send('scene', 'PAUSE');
      else playTick(world, context);
      break;
    case 'levelUp':
    case 'victory':
      runChoices(world, context);
      break;
    case 'paused':
      if (pause || confirm) machines.send('scene', 'RESUME');
      break;
  }
}

const clock = (world: World): number => world.playTicks;
const bossFight = { autostart: false, clock };

export default defineGame({
  id: 'spellloop',
  version: 2,
  title: 'SpellLoop',
  description:
    'Outlast the horde and four bosses, in a long night or a five-minute rush. You move; your spells cast themselves.',
  input: {
    buttons: ['up', 'down', 'left', 'right', 'confirm', 'pause'],
    bindings: [
      {
        keys: {
          up: ['ArrowUp', 'KeyW'],
          down: ['ArrowDown', 'KeyS'],
          left: ['ArrowLeft', 'KeyA'],
          right: ['ArrowRight', 'KeyD'],
          confirm: ['Enter', 'Space'],
          pause: ['Escape', 'KeyP'],
        },
        gamepad: { up: [12], down: [13], left: [14], right: [15], confirm: [0], pause: [9] },
      },
    ],
  },
  setup: {
    type: 'object',
    properties: {
      rush: {
        type: 'boolean',
        title: 'Rush',
        description: 'Marks the five-minute mode on the title screen. Ranked.',
      },
      invulnerable: {
        type: 'boolean',
        title: 'Invulnerable',
        description: 'Nothing hurts you. For practice; unranked.',
      },
      horde: {
        type: 'boolean',
        title: 'Horde',
        description: 'Keeps 200 enemies of all kinds on the field from the start. For practice; unranked.',
      },
      autoplayMenus: {
        type: 'boolean',
        title: 'Autoplay menus',
        description: 'Skips the title and takes the first offer in each menu. Unranked.',
      },
    },
    additionalProperties: false,
  },
  init: createWorld,
  tick,
  outcome: (world, machines) => ({
    score: scoreOf(world),
    over: machines.value('scene') === 'gameOver',
    level: world.player.level,
    kills: world.kills,
    bosses: world.bossesDefeated,
    won: world.hasWon,
    ...(world.mode !== 'classic' && { mode: world.mode }),
  }),
  ranked: ({ invulnerable, horde, autoplayMenus }) => !invulnerable && !horde && !autoplayMenus,
  idle: (_, machines) => machines.value('scene') !== 'playing',
  types: {} as { machines: Charts },
  machines: {
    scene,
    director: { machine: director, clock },
    el_conjurador_primigenio: { machine: conjurador, ...bossFight },
    el_corazon_del_vacio: { machine: corazon, ...bossFight },
    el_guardian_de_runas: { machine: guardian, ...bossFight },
    minotauro_de_fuego: { machine: minotauro, ...bossFight },
  },
  moves,
  commands,
  bots: { skilled },
  invariants,
  milestones: [
    'phase_changed',
    'wave_started',
    'wave_completed',
    'boss_incoming',
    'boss_spawned',
    'boss_defeated',
    'elite_spawned',
    'special_event_started',
    'special_event_ended',
    'game_phase_infinite',
    'spell_evolved',
    'victory',
    'player_died',
  ],
});
