import { defineGame } from 'retick';

interface Setup {
  practice?: boolean;
  ancestors?: { replay?: string; score: number }[];
}

/** A game for testing the service: its score follows the keys, earlier runs add to it, and it can be made to misbehave. */
export default defineGame({
  id: 'heir',
  version: 1,
  title: 'Heir',
  input: { buttons: ['dig', 'hang', 'fail', 'hoard'] },
  init: ({ setup }) => ({ gold: (setup as Setup).ancestors?.reduce((sum, { score }) => sum + score, 0) ?? 0 }),
  commands: {
    gift: {
      run(world) {
        world.gold += 100;
      },
    },
  },
  tick(world, { inputs: [input] }) {
    if (input.dig) world.gold += 1;
    if (input.fail) throw new Error('the shaft \u0000caved in');
    const hoard: unknown[] = [];
    while (input.hang || input.hoard) if (input.hoard) hoard.push(new Array(1e5).fill(0));
  },
  outcome: (world) => ({ score: world.gold, over: false }),
  ranked: (setup: Setup) => !setup.practice,
  inherit: {
    setup: (runs) => ({ ancestors: runs.map(({ replay, outcome }) => ({ replay, score: outcome.score })) }),
    sources: (setup: Setup) => setup.ancestors?.flatMap(({ replay }) => replay ?? []) ?? [],
  },
});
