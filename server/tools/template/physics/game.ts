import { defineGame } from 'retick';
import { skilled } from './bot.ts';
import { physics } from './physics.ts';
import { flyBalloon, newWorld, watchHouses } from './rules.ts';
import { type Charts, scene } from './scene.ts';
import { HOUSES, LIVES } from './world.ts';

export default defineGame({
  id: 'seastack',
  // Raise this when a change makes released replays play differently.
  version: 1,
  title: 'Seastack',
  description: 'Build a town on a rock, by balloon. Each house scores its height. Sink three and the day is over.',
  input: { buttons: ['left', 'right', 'drop', 'confirm'], bindings: [{ gamepad: { drop: [0], confirm: [9] } }] },
  resources: { physics },
  init: newWorld,
  types: {} as { machines: Charts },
  machines: { scene },
  milestones: ['house_built', 'house_sank', 'day_ended'],
  tick(world, context) {
    const { machines, pressed, resources } = context;
    if (pressed[0].drop) machines.send('scene', 'DROP');
    if (pressed[0].drop || pressed[0].confirm) machines.send('scene', 'START');
    if (!machines.matches('scene', 'playing')) return;
    flyBalloon(world, context);
    resources.physics.step();
    watchHouses(world, context);
  },
  outcome: (world, machines) => ({ score: world.score, over: machines.matches('scene', 'over') }),
  idle: (_, machines) => machines.matches('scene', 'title'),
  invariants: {
    'no house is built after the last': ({ built }) => built <= HOUSES,
    'each lost house costs a life': ({ built, houses, lives }) => lives === Math.max(0, LIVES - built + houses.length),
  },
  bots: { skilled },
});
