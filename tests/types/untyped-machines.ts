// Code as it was written for the first release. All of it must go on compiling.
import {
  type Bot,
  defineGame,
  fromWorld,
  type Game,
  type MachineCall,
  type MachineReader,
  type Machines,
  type TickContext,
  worldAction,
} from 'retick';
import { defineView, type Frame, type View } from 'retick/view';
import { type AnyStateMachine, createMachine, type StateValue, setup } from 'xstate';

type World = { hp: number; next: string };
type Context = TickContext<'fire', 'aim'>;

const scene = setup({
  types: { events: {} as { type: 'START' } },
  guards: { near: fromWorld((_: World, { machines }: Context) => machines.has('boss')) },
  actions: {
    tell: worldAction((world: World, { machines }: TickContext, _: unknown, { key, event }: MachineCall) =>
      machines.send(key, { type: world.next, cause: event.type }),
    ),
  },
}).createMachine({ initial: 'title', states: { title: { on: { START: 'playing' } }, playing: {} } });
const boss: AnyStateMachine = createMachine({});

const isIn = (machines: MachineReader, key: string, path: string): boolean => machines.matches(key, path);
const bot: Bot<World> =
  () =>
  (world, { machines }) => ({ fire: isIn(machines, world.next, world.next) });

export interface Counting extends Machines {
  readonly count: number;
}

export class NoMachines implements MachineReader {
  has = () => false;
  matches = () => false;
  value = () => undefined;
  context = () => undefined;
  keys = () => [];
}

export const inline: Game<World> = defineGame({
  id: 'inline',
  version: 1,
  input: { buttons: ['fire'], axes: { aim: { min: 0, max: 9 } } },
  init: (): World => ({ hp: 1, next: 'START' }),
  machines: { scene, boss: { machine: boss, autostart: false, clock: (world) => world.hp } },
  commands: { send: { run: (_, { machines }, key: string, type: string) => machines.send(key, type) } },
  tick(world, { machines, inputs }) {
    if (inputs[0].fire) machines.send('scene', world.next);
    machines.send('scene', 'NOT_DECLARED');
    machines.start(world.next, { key: `boss-${inputs[0].aim}`, input: { any: 'thing' } });
    machines.context<{ turn: number }>('boss-1')?.turn.toFixed();
    machines.value('scene') satisfies StateValue | undefined;
    for (const key of machines.keys()) machines.stop(key.toUpperCase());
  },
  outcome: (world, machines) => ({ score: world.hp, over: isIn(machines, 'scene', 'over') }),
  idle: (world, machines) => machines.value(world.next) === 'title',
  invariants: { runs: (world, machines) => machines.has(world.next) },
  bots: { bot },
});

export const withTypeArguments = defineGame<World, 'fire', 'aim', { hard?: boolean }>({
  id: 'annotated',
  version: 1,
  input: { buttons: ['fire'] },
  init: () => ({ hp: 1, next: 'START' }),
  machines: {} as Record<string, AnyStateMachine>,
  tick: (world: World, context: Context) => context.machines.send(world.next, world.next),
  outcome: (world: World, machines: MachineReader) => ({ score: world.hp, over: machines.has('scene') }),
});

export const withPartOfTheContext = defineGame({
  id: 'part',
  version: 1,
  input: { buttons: ['fire'] },
  init: (): World => ({ hp: 1, next: 'START' }),
  tick: (world: World, { machines }: { machines: Machines }) => machines.stop(world.next),
  outcome: (world, machines) => ({ score: world.hp, over: machines.has(world.next) }),
});

export const withAnyContext = defineGame({
  id: 'any',
  version: 1,
  input: {},
  init: (): World => ({ hp: 1, next: 'START' }),
  machines: { scene },
  // biome-ignore lint/suspicious/noExplicitAny: as a game ported from JavaScript has it
  tick: (world: World, context: any) => context.machines.stop(world.next),
  outcome: (world, machines) => ({ score: world.hp, over: machines.has(world.next) }),
});

export const view: View<World> = defineView<World>({
  width: 1,
  height: 1,
  draw: (_, { world, machines }: Frame<World>) => isIn(machines, world.next, 'title'),
  links: (world, machines) => (machines.has(world.next) ? [] : []),
});
