import { defineGame } from 'retick';

/** For one to three. With the setup `fragile`, an invariant breaks when the third player comes back. */
export default defineGame({
  id: 'party',
  version: 1,
  title: 'Party',
  players: { min: 1, max: 3 },
  input: { buttons: ['right', 'left'] },
  setup: { type: 'object', properties: { fragile: { type: 'string' } } },
  init: ({ players, setup }) => ({ steps: Array<number>(players).fill(0), back: -1, fragile: 'fragile' in setup }),
  tick(world, { inputs }) {
    for (const [player, input] of inputs.entries()) if (input.right) world.steps[player] += 1;
  },
  onJoin(world, { player }) {
    world.back = player;
  },
  invariants: { 'the third stays away': ({ fragile, back }) => !fragile || back !== 2 },
  outcome: ({ steps }) => ({ score: steps.reduce((sum, each) => sum + each), over: false, steps }),
});
