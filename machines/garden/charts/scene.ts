import { fromWorld, worldAction } from 'retick';
import { setup } from 'xstate';
import { LEVELS } from '../data/levels.ts';
import { spot } from '../effects.ts';
import { offerTreasure } from '../level/chest.ts';
import { awardVictory } from '../level/rewards.ts';
import { startLevel } from '../level/travel.ts';
import { offerMutations, spendXp } from '../mutations.ts';
import { offerSplice, splice } from '../totem.ts';
import { crossGenes } from '../twin-totem.ts';
import type { Context, World } from '../world.ts';

export const scene = setup({
  types: {
    events: {} as {
      type:
        | 'CONFIRM'
        | 'PAUSE'
        | 'XP_FULL'
        | 'CHEST'
        | 'CHOSEN'
        | 'TOTEM'
        | 'SPLICE'
        | 'DECLINE'
        | 'CROSS'
        | 'EXIT'
        | 'DIE';
    },
  },
  guards: { isLastLevel: fromWorld((world: World) => world.level === LEVELS.length) },
  actions: {
    startFirstLevel: worldAction((world: World, context: Context) => startLevel(world, context, 1)),
    startNextLevel: worldAction((world: World, context: Context) => startLevel(world, context, world.level + 1)),
    offerMutations: worldAction(offerMutations),
    spendXp: worldAction(spendXp),
    offerTreasure: worldAction(offerTreasure),
    offerSplice: worldAction(offerSplice),
    splice: worldAction(splice),
    crossGenes: worldAction(crossGenes),
    closeMenus: worldAction((world: World) => {
      world.waitedTicks = 0;
      world.totemMenu = null;
    }),
    decline: worldAction(({ level }: World, { emit }: Context) => emit({ type: 'totem_declined', level })),
    clearLevel: worldAction(({ level }: World, { emit }: Context) => emit({ type: 'level_cleared', level })),
    die: worldAction(({ death, room, players, lastFallen }: World, { emit }: Context) =>
      emit({ type: 'player_died', room, ...death, ...spot(players[lastFallen]!) }),
    ),
    win: worldAction(awardVictory),
  },
}).createMachine({
  id: 'scene',
  initial: 'title',
  states: {
    title: { on: { CONFIRM: { target: 'exploring', actions: 'startFirstLevel' } } },
    exploring: {
      on: {
        PAUSE: 'paused',
        XP_FULL: 'mutationChoice',
        CHEST: 'chestChoice',
        TOTEM: 'totemChoice',
        CROSS: 'crossed',
        EXIT: [{ guard: 'isLastLevel', target: 'victory' }, { target: 'levelClear' }],
        DIE: 'death',
      },
    },
    paused: { on: { PAUSE: 'exploring', CONFIRM: 'exploring' } },
    mutationChoice: { entry: 'offerMutations', exit: ['spendXp', 'closeMenus'], on: { CHOSEN: 'exploring' } },
    chestChoice: { entry: 'offerTreasure', exit: 'closeMenus', on: { CHOSEN: 'exploring' } },
    totemChoice: {
      initial: 'asking',
      states: {
        asking: {
          entry: 'offerSplice',
          exit: 'closeMenus',
          on: { SPLICE: 'spliced', DECLINE: { target: '#scene.exploring', actions: 'decline' } },
        },
        spliced: { entry: 'splice', on: { CONFIRM: '#scene.exploring' } },
      },
    },
    crossed: { entry: 'crossGenes', on: { CONFIRM: 'exploring' } },
    levelClear: { entry: 'clearLevel', on: { CONFIRM: { target: 'exploring', actions: 'startNextLevel' } } },
    death: {
      entry: 'die',
      initial: 'falling',
      states: { falling: { after: { 1000: 'buried' } }, buried: { type: 'final' } },
    },
    victory: { type: 'final', entry: 'win' },
  },
});
