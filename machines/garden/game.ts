import { defineGame } from 'retick';
import { skilled } from './bot/skilled.ts';
import { mandrake } from './charts/mandrake.ts';
import { queen } from './charts/queen.ts';
import { room } from './charts/room.ts';
import { scene } from './charts/scene.ts';
import { snail } from './charts/snail.ts';
import { commands } from './commands.ts';
import { BINDINGS } from './data/bindings.ts';
import { MAX_PLAYERS } from './data/party.ts';
import { invariants } from './invariants.ts';
import { onJoin, onLeave } from './partners.ts';
import { isKeepingPartner } from './party.ts';
import { inheritedFrom, isRanked, SETUP_SCHEMA, sourcesOf } from './setup.ts';
import { moves } from './taps.ts';
import { tick } from './tick.ts';
import { type Charts, createWorld, type World } from './world.ts';

const inPlay = { autostart: false, clock: (world: World): number => world.clock };

export default defineGame({
  id: 'garden',
  version: 2,
  title: 'Gardening & Genetics',
  description: 'Weed a garden maze room by room, mutate as you go, and splice the genes of your own dead runs.',
  players: { min: 1, max: MAX_PLAYERS },
  input: {
    buttons: ['up', 'down', 'left', 'right', 'confirm', 'pause', 'dash'],
    bindings: BINDINGS,
  },
  setup: SETUP_SCHEMA,
  init: createWorld,
  types: {} as { machines: Charts },
  machines: {
    scene,
    room: { machine: room, ...inPlay },
    snail: { machine: snail, ...inPlay },
    queen: { machine: queen, ...inPlay },
    mandrake: { machine: mandrake, ...inPlay },
  },
  tick,
  onJoin,
  onLeave,
  outcome: ({ score, season, level, roomsCleared, death, pampered }, machines) => {
    const won = machines.matches('scene', 'victory');
    const over = won || machines.matches('scene', 'death.buried');
    const mode = season > 1 && { mode: `season-${season}` };
    return { score, over, won, season, level, roomsCleared, ...mode, ...(death && { death, pampered }) };
  },
  idle: (world, machines) =>
    machines.matches('scene', 'paused') ||
    !(
      world.autoplayMenus ||
      isKeepingPartner(world) ||
      machines.matches('scene', 'exploring') ||
      machines.matches('scene', 'death')
    ),
  ranked: isRanked,
  inherit: { setup: inheritedFrom, sources: sourcesOf },
  milestones: [
    'level_started',
    'room_cleared',
    'boss_spawned',
    'boss_defeated',
    'genes_spliced',
    'genes_crossed',
    'player_revived',
    'player_died',
    'victory',
  ],
  commands,
  moves,
  invariants,
  bots: { skilled },
});
