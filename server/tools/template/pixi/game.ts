import { defineGame } from 'retick';
import { skilled } from './bot.ts';
import { breakGems, fadeSparks, isOver, moveBall, movePaddle, newWorld, serve, WIDTH } from './rules.ts';

export default defineGame({
  id: 'geode',
  // Raise this when a change makes released replays play differently.
  version: 1,
  title: 'Geode',
  description: 'Break every gem with three balls. Gems broken in one flight score more and more.',
  input: { buttons: ['left', 'right', 'confirm'] },
  init: newWorld,
  milestones: ['ball_lost', 'wall_cleared'],
  tick(world, context) {
    movePaddle(world, context);
    fadeSparks(world);
    if (world.isServed) {
      moveBall(world, context);
      breakGems(world, context);
    } else serve(world, context);
  },
  outcome: (world) => ({ score: world.score, over: isOver(world) }),
  idle: ({ isServed, sparks }) => !isServed && sparks.length === 0,
  invariants: { 'the ball stays between the walls': ({ ball }) => ball.x >= 0 && ball.x <= WIDTH },
  bots: { skilled },
});
