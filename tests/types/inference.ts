import { type Bot, defineGame } from 'retick';

type World = { height: number };

const climber: Bot<World> = () => (world) => ({ up: world.height < 9 });
const idler: Bot = () => () => ({});
const isAboveGround = (world: World): boolean => world.height >= 0;
const lost: Bot<{ depth: number }> = () => () => ({});

// TypeScript reads an `init` with an untyped parameter only after it has checked the functions that have their types.
defineGame({
  id: 'with-a-bot',
  version: 1,
  input: { buttons: ['up'] },
  init: ({ random }) => ({ height: random.int(0, 9) }),
  tick: (world) => void world.height++,
  bots: { climber, idler, inline: () => (world) => ({ up: world.height < 9 }) },
  outcome: (world) => ({ score: world.height, over: false }),
});

defineGame({
  id: 'with-an-invariant',
  version: 1,
  input: {},
  init: ({ random }) => ({ height: random.int(0, 9), coins: 0 }),
  tick: (world) => void world.coins++,
  invariants: { isAboveGround },
  outcome: (world) => ({ score: world.coins, over: false }),
});

defineGame({
  id: 'with-another-games-bot',
  version: 1,
  input: {},
  // @ts-expect-error The bot reads a field that this world lacks.
  init: (): World => ({ height: 0 }),
  tick() {},
  bots: { lost },
  outcome: () => ({ score: 0, over: false }),
});
