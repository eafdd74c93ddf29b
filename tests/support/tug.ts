import { defineGame } from 'retick';

export interface World {
  /** By seat. */
  pulls: number[];
  ropes: { slack: number }[];
  ticksLeft: number;
}

/** A game for testing rooms. `slip` stands for a fault in one player's copy of the rules. */
export function tugWith(slip: (tick: number) => number) {
  return defineGame({
    id: 'tug',
    version: 1,
    title: 'Tug',
    players: { min: 1, max: 4 },
    input: { buttons: ['pull'] },
    setup: { type: 'object', properties: { ticks: { type: 'integer', minimum: 1, default: 1_000_000 } } },
    init: ({ players, setup }): World => ({
      pulls: Array.from({ length: players }, () => 0),
      ropes: [{ slack: 0 }],
      ticksLeft: setup.ticks as number,
    }),
    tick(world, { inputs, random, tick }) {
      for (const [seat, input] of inputs.entries()) if (input.pull) world.pulls[seat]! += random.int(1, 9);
      world.ropes[0]!.slack += slip(tick);
      world.ticksLeft--;
    },
    ranked: () => true,
    outcome: ({ pulls, ticksLeft }) => ({
      score: pulls.reduce((sum, pull) => sum + pull),
      over: ticksLeft <= 0,
      winner: pulls.indexOf(Math.max(...pulls)),
    }),
  });
}

export default tugWith(() => 0);
