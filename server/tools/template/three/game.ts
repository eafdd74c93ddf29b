import { defineGame } from 'retick';
import { skilled } from './bot.ts';
import { EDGE, fly, isOver, layTrack, meetThings, newWorld } from './rules.ts';

export default defineGame({
  id: 'duneglide',
  // Raise this when a change makes released replays play differently.
  version: 1,
  title: 'Duneglide',
  description: 'Glide through the rings and past the spires, as far as the sunset. Three knocks end the flight.',
  input: { buttons: ['left', 'right', 'confirm'] },
  init: newWorld,
  milestones: ['spire_hit', 'flight_ended'],
  tick(world, context) {
    if (context.pressed[0].confirm) world.isFlying = true;
    if (!world.isFlying || isOver(world)) return;
    fly(world, context);
    layTrack(world, context.random);
    meetThings(world, context);
    if (isOver(world)) context.emit({ type: 'flight_ended', score: world.score });
  },
  outcome: (world) => ({ score: world.score, over: isOver(world) }),
  idle: (world) => !world.isFlying,
  invariants: { 'the glider stays over the track': ({ x }) => Math.abs(x) <= EDGE },
  bots: { skilled },
});
