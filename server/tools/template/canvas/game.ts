import { defineGame } from 'retick';
import { skilled } from './bot.ts';
import { catchStars, dropStars, moveBasket, newWorld, WIDTH } from './rules.ts';
import { type Charts, scene } from './scene.ts';

export default defineGame({
  id: 'starfall',
  // Raise this when a change makes released replays play differently.
  version: 1,
  title: 'Starfall',
  description: 'Catch the falling stars. Miss three and the night is over.',
  input: { buttons: ['left', 'right', 'confirm'] },
  init: newWorld,
  types: {} as { machines: Charts },
  machines: { scene },
  milestones: ['star_missed', 'night_ended'],
  tick(world, context) {
    const { machines, pressed } = context;
    if (pressed[0].confirm) machines.send('scene', 'START');
    if (!machines.matches('scene', 'playing')) return;
    moveBasket(world, context);
    if (machines.matches('scene', 'playing.falling')) dropStars(world, context);
    catchStars(world, context);
  },
  outcome: (world, machines) => ({ score: world.score, over: machines.matches('scene', 'over') }),
  idle: (_, machines) => machines.matches('scene', 'title'),
  invariants: { 'the basket stays on screen': ({ basketX }) => basketX >= 0 && basketX <= WIDTH },
  bots: { skilled },
});
