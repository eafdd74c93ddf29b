import { defineGame, math } from 'retick';
import { skilled } from './bot.ts';
import { bump, FLOE_RADIUS, findFallen, meltFloe, newWorld, skate, winnerOf } from './rules.ts';
import { type Charts, match } from './scene.ts';

export default defineGame({
  id: 'floe',
  // Raise this when a change makes released replays play differently.
  version: 1,
  title: 'Floe',
  description: 'Two penguins, and one melting floe. Bump the other into the sea, three times.',
  // The same rules serve one keyboard and an online room. They hold no network code.
  players: 2,
  input: { buttons: ['up', 'down', 'left', 'right', 'dash'] },
  init: newWorld,
  types: {} as { machines: Charts },
  machines: { match },
  milestones: ['round_ended', 'match_won'],
  tick(world, context) {
    if (!context.machines.matches('match', 'fighting')) return;
    skate(world, context);
    bump(world, context);
    meltFloe(world);
    findFallen(world, context);
  },
  // Online, a player may lose their connection and come back.
  onLeave(world, { player }) {
    world.penguins[player]!.isAway = true;
  },
  onJoin(world, { player }) {
    world.penguins[player]!.isAway = false;
  },
  outcome: (world, machines) => ({
    score: Math.abs(world.penguins[0].wins - world.penguins[1].wins),
    over: machines.matches('match', 'over'),
    winner: winnerOf(world),
  }),
  invariants: {
    'nobody swims far': ({ penguins }) => penguins.every(({ x, y }) => math.hypot(x, y) < 2 * FLOE_RADIUS),
  },
  bots: { skilled },
});
