import { type AnyStateMachine, createMachine } from 'xstate';
import { FLAME, ROCK } from './data.ts';

export const drifter: AnyStateMachine = createMachine({
  id: 'drifter',
  initial: 'hunting',
  states: {
    hunting: { on: { SEEP: 'mist', FREEZE: 'frozen' } },
    mist: { on: { CONDENSE: 'hunting' } },
    frozen: { on: { THAW: 'hunting' } },
  },
});

export const flint: AnyStateMachine = createMachine({
  id: 'flint',
  initial: 'hunting',
  states: {
    hunting: { on: { STRIKE: 'sparking', FREEZE: 'frozen' } },
    sparking: { after: { [FLAME.warningMs]: 'burning' }, on: { FREEZE: 'frozen' } },
    burning: { after: { [FLAME.burningMs]: 'cooling' }, on: { FREEZE: 'frozen' } },
    cooling: { after: { [FLAME.coolingMs]: 'hunting' }, on: { FREEZE: 'frozen' } },
    frozen: { on: { THAW: 'hunting' } },
  },
});

export const rock: AnyStateMachine = createMachine({
  id: 'rock',
  initial: 'resting',
  states: {
    resting: { on: { UNDERMINE: 'wobbling' } },
    wobbling: { after: { [ROCK.wobbleMs]: 'falling' } },
    falling: { on: { LAND: 'resting' } },
  },
});
