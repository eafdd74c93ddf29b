import { type BotWithMoves, defineGame, start, step } from 'retick';
import { defineView } from 'retick/view';

type World = { words: string[]; turn: number };

const talker: BotWithMoves<World> =
  () =>
  (world, { move }) => {
    move('say', world.words[0]);
    return {};
  };

const game = defineGame({
  id: 'chat',
  version: 1,
  input: { buttons: ['left'], repeat: { left: { delayTicks: 10, intervalTicks: 2 } } },
  init: (): World => ({ words: [], turn: 0 }),
  moves: {
    say: {
      args: [{ type: 'string' }],
      run(world, { player, pressed }, word: string) {
        if (player === world.turn && !pressed[0].left) world.words.push(word);
      },
    },
  },
  // @ts-expect-error A command has no player.
  commands: { skip: { run: (world, { player }) => void world.words.push(player) } },
  bots: { talker },
  tick() {},
  outcome: (world) => ({ score: world.words.length, over: false }),
});

step(game, start(game, { seed: 1 }).state, [], { moves: [{ name: 'say', args: ['hello'] }] });

defineView<World>({
  width: 10,
  height: 10,
  draw() {},
  moveAt: ({ x }, world) => (x > 5 ? { name: 'say', args: ['right'], player: world.turn } : undefined),
});

defineGame({
  id: 'slide',
  version: 1,
  // @ts-expect-error There is no such button.
  input: { buttons: ['left'], repeat: { lift: { delayTicks: 10, intervalTicks: 2 } } },
  init: () => ({}),
  tick() {},
  outcome: () => ({ score: 0, over: false }),
});
