import { fromWorld, worldAction } from 'retick';
import { setup } from 'xstate';
import { beginRound, type Context, scoreRound, type World, winnerOf } from './rules.ts';

/** The game's machines, by name. With this, a mistyped key, state or event does not compile. */
export interface Charts {
  match: typeof match;
}

/** Rounds begin by the clock and not by a button, so that no player can hold up the other. */
export const match = setup({
  types: { events: {} as { type: 'FALL' } },
  guards: { isWon: fromWorld((world: World) => winnerOf(world) !== null) },
  actions: {
    beginRound: worldAction(beginRound),
    scoreRound: worldAction(scoreRound),
    crown: worldAction((world: World, { emit }: Context) => emit({ type: 'match_won', winner: winnerOf(world) })),
  },
}).createMachine({
  id: 'match',
  initial: 'ready',
  states: {
    ready: { entry: 'beginRound', after: { 1200: 'fighting' } },
    fighting: { on: { FALL: 'splash' } },
    // Online, a fall may be a wrong guess at the other's input. Half a second later it is certain, and counts.
    splash: { after: { 500: 'scored' } },
    scored: { entry: 'scoreRound', after: { 900: [{ guard: 'isWon', target: 'over' }, { target: 'ready' }] } },
    over: { type: 'final', entry: 'crown' },
  },
});
