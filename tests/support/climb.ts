import { defineGame } from 'retick';

export default defineGame({
  id: 'climb',
  version: 1,
  input: { buttons: ['up', 'down'] },
  init: ({ random }) => ({ height: random.int(0, 9), coins: 0 }),
  tick(world, { inputs, random, emit }) {
    if (inputs[0].up) world.height += 1;
    if (inputs[0].down && world.height > 0) world.height -= 1;
    if (random.int(1, 100) === 1) {
      world.coins += 1;
      emit({ type: 'coin_found', at: world.height });
    }
  },
  outcome: (world) => ({ score: world.coins, over: world.height > 5000 }),
  invariants: { 'stays above ground': (world) => world.height >= 0 },
});
