import { setup } from 'xstate';
import { FLAME, ROCK } from './data.ts';

export const pooka = setup({
  types: { events: {} as { type: 'FADE' | 'SOLIDIFY' | 'INFLATE' | 'RECOVER' } },
}).createMachine({
  id: 'pooka',
  initial: 'hunting',
  states: {
    hunting: { on: { FADE: 'ghost', INFLATE: 'inflated' } },
    ghost: { on: { SOLIDIFY: 'hunting' } },
    inflated: { on: { RECOVER: 'hunting' } },
  },
});

export const fygar = setup({
  types: { events: {} as { type: 'BREATHE' | 'INFLATE' | 'RECOVER' } },
}).createMachine({
  id: 'fygar',
  initial: 'hunting',
  states: {
    hunting: { on: { BREATHE: 'warning', INFLATE: 'inflated' } },
    warning: { after: { [FLAME.warningMs]: 'burning' }, on: { INFLATE: 'inflated' } },
    burning: { after: { [FLAME.burningMs]: 'cooling' }, on: { INFLATE: 'inflated' } },
    cooling: { after: { [FLAME.coolingMs]: 'hunting' }, on: { INFLATE: 'inflated' } },
    inflated: { on: { RECOVER: 'hunting' } },
  },
});

export const rock = setup({
  types: { events: {} as { type: 'UNDERMINE' | 'LAND' } },
}).createMachine({
  id: 'rock',
  initial: 'resting',
  states: {
    resting: { on: { UNDERMINE: 'wobbling' } },
    wobbling: { after: { [ROCK.wobbleMs]: 'falling' } },
    falling: { on: { LAND: 'resting' } },
  },
});
