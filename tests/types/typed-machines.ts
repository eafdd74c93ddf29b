import {
  type Bot,
  defineGame,
  fromWorld,
  type MachineReader,
  type Machines,
  type StatePath,
  type TickContext,
  worldAction,
} from 'retick';
import { defineView } from 'retick/view';
import { createMachine, setup } from 'xstate';

type World = { hp: number };
type Context = TickContext<'fire', never, Charts>;

interface Charts {
  scene: typeof scene;
  dragon: { machine: typeof dragon; key: `boss-${number}` };
  golem: { machine: typeof golem; key: `boss-${number}` };
  plain: typeof plain;
}

const scene = setup({
  types: { events: {} as { type: 'START' | 'PAUSE' } | { type: 'JUMP'; level: number } },
  guards: {
    // A guard that reads its own game's machines needs its return type, or the machine's type would depend on itself.
    calm: fromWorld((_: World, { machines }: Context): boolean => !machines.matches('scene', 'playing.boss')),
    // @ts-expect-error a state, in a guard
    wrong: fromWorld((_: World, { machines }: Context): boolean => machines.matches('scene', 'playing.bos')),
  },
  actions: {
    pause: worldAction((_: World, { machines }: Context) => machines.send('scene', 'PAUSE')),
    // @ts-expect-error an event, in an action
    wrong: worldAction((_: World, { machines }: Context) => machines.send('scene', 'PAWS')),
  },
}).createMachine({
  initial: 'title',
  states: {
    title: { on: { START: 'playing' } },
    playing: { initial: 'waves', states: { waves: {}, boss: {}, 2: {}, 'level 1.5': {} } },
  },
});

const dragon = setup({
  types: { events: {} as { type: 'HIT' }, input: {} as { heads: number }, context: {} as { heads: number } },
}).createMachine({ context: ({ input }) => input, initial: 'flying', states: { flying: {} } });

const golem = setup({ types: { events: {} as { type: 'CRACK' }, context: {} as { heads: 1 } } }).createMachine({
  context: { heads: 1 },
  type: 'parallel',
  states: { arms: { initial: 'up', states: { up: {} } }, legs: {} },
});

const plain = createMachine({ initial: 'on', states: { on: {} } });

export function send(machines: Machines<Charts>, id: number, text: string): void {
  machines.send('scene', id > 0 ? 'START' : 'PAUSE');
  machines.send('scene', { type: 'START' });
  machines.send('scene', { type: 'JUMP', level: 2 });
  machines.send(`boss-${id}`, 'HIT');
  machines.send('boss-3', 'CRACK');
  machines.send('plain', text);
  machines.send('plain', { type: text, any: 'field' });
  // @ts-expect-error the event
  machines.send('scene', 'STRAT');
  // @ts-expect-error the event, as an object
  machines.send('scene', { type: 'STRAT' });
  // @ts-expect-error another machine's event
  machines.send('scene', 'HIT');
  // @ts-expect-error the event needs its field
  machines.send('scene', 'JUMP');
  // @ts-expect-error the field's type
  machines.send('scene', { type: 'JUMP', level: '2' });
  // @ts-expect-error the key
  machines.send('sceen', 'START');
  // @ts-expect-error a name that is no key
  machines.send('dragon', 'HIT');
  // @ts-expect-error any string
  machines.send('scene', text);
}

export function startAndStop(machines: Machines<Charts>): void {
  machines.start('scene');
  machines.start('dragon', { key: 'boss-3', input: { heads: 3 } });
  machines.start('golem', { key: 'boss-4' });
  for (const key of machines.keys()) machines.stop(key);
  // @ts-expect-error the name
  machines.start('dargon', { key: 'boss-3', input: { heads: 3 } });
  // @ts-expect-error the key is missing
  machines.start('golem');
  // @ts-expect-error another machine's key
  machines.start('golem', { key: 'scene' });
  // @ts-expect-error the input is missing
  machines.start('dragon', { key: 'boss-3' });
  // @ts-expect-error the input's type
  machines.start('dragon', { key: 'boss-3', input: { heads: 'many' } });
  // @ts-expect-error the key
  machines.stop('boss3');
}

export function read(machines: MachineReader<Charts>, path: StatePath<typeof scene>, text: string): void {
  machines.matches('scene', path);
  machines.matches('scene', 'playing');
  machines.matches('scene', 'playing.2');
  machines.matches('scene', 'playing.level 1.5');
  machines.matches('boss-3', 'flying');
  machines.matches('boss-3', 'arms.up');
  machines.matches('plain', text);
  void (machines.value('scene') === 'title');
  machines.context('boss-3')?.heads.toFixed();
  // @ts-expect-error the state
  machines.matches('scene', 'playing.bos');
  // @ts-expect-error a child without its parent
  machines.matches('scene', 'boss');
  // @ts-expect-error a child of a state that has none
  machines.matches('scene', 'title.boss');
  // @ts-expect-error the value
  void (machines.value('scene') === 'titel');
  // @ts-expect-error the field
  machines.context('boss-3')?.tails;
  // @ts-expect-error the instance may not run
  machines.context('boss-3').heads;
  // @ts-expect-error the key
  machines.has('boss-three');
}

/** A game can be typed one file at a time. */
export function handToUntypedCode(context: Context): [TickContext<'fire'>, Machines, MachineReader] {
  return [context, context.machines, context.machines];
}

const bot: Bot<World, Charts> =
  () =>
  // @ts-expect-error a state, in a bot
  (_, { machines }) => ({ fire: machines.matches('scene', 'titel') });

const basics = {
  id: 'typed',
  version: 1,
  types: {} as { machines: Charts },
  input: { buttons: ['fire'] },
  init: (): World => ({ hp: 1 }),
} as const;
const outcome = () => ({ score: 0, over: false });
const tick = (): void => {};

defineGame({
  ...basics,
  machines: { scene, dragon: { machine: dragon, autostart: false, clock: (world) => world.hp }, golem, plain },
  tick(_, { machines }) {
    machines.send('scene', 'START');
    // @ts-expect-error in tick
    machines.send('scene', 'STRAT');
  },
  // @ts-expect-error in outcome
  outcome: (world, machines) => ({ score: world.hp, over: machines.matches('scene', 'over') }),
  // @ts-expect-error in idle
  idle: (_, machines) => machines.value('scene') === 'paused',
  invariants: {
    right: (_, machines) => machines.has('scene'),
    // @ts-expect-error in an invariant
    wrong: (_, machines) => machines.has('sceen'),
  },
  commands: {
    right: { run: (_, { machines }, level: number) => machines.send('scene', { type: 'JUMP', level }) },
    // @ts-expect-error in a command
    wrong: { run: (_, { machines }) => machines.send('scene', 'SKIP') },
  },
  bots: {
    bot,
    untyped: (() => () => ({})) as Bot<World>,
    inline:
      () =>
      // @ts-expect-error in a bot
      (_, { machines }) => ({ fire: machines.has('sceen') }),
  },
});

// @ts-expect-error a declared machine is missing
defineGame({ ...basics, tick, outcome, machines: { scene, dragon, plain } });
// @ts-expect-error a machine stands under another's name
defineGame({ ...basics, tick, outcome, machines: { scene, dragon: golem, golem, plain } });

defineView<World, Charts>({
  width: 1,
  height: 1,
  draw(_, { machines }) {
    machines.matches('scene', 'title');
    // @ts-expect-error in draw
    machines.matches('scene', 'titel');
  },
  // @ts-expect-error in links
  links: (_, machines) => (machines.has('sceen') ? [] : []),
});
