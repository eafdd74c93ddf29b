import type { Instance } from './instance.ts';
import type { MachineEvent } from './machine-state.ts';

/** Which instance an action, guard or delay is running for. */
export interface MachineCall<Context = unknown, Event = MachineEvent> {
  readonly key: string;
  readonly context: Context;
  readonly event: Event;
}

export interface Binding {
  readonly world: unknown;
  readonly tickContext: unknown;
  readonly instance: Instance;
}

interface XStateArguments {
  readonly context: unknown;
  readonly event: unknown;
}

type Bound<Params, Result> = (args: XStateArguments, params: Params) => Result;

// Transitions are synchronous, so one slot that is put back after each is enough.
let current: Binding | undefined;
const boundFunctions = new WeakSet<object>();

/** Whether `fromWorld` or `worldAction` made this function. */
export function usesWorld(action: object): boolean {
  return boundFunctions.has(action);
}

export function withBinding<Result>(binding: Binding, run: () => Result): Result {
  const outer = current;
  current = binding;
  try {
    return run();
  } finally {
    current = outer;
  }
}

/**
 * Makes an XState guard or delay that reads the world. It sees what every action before it has done:
 * an `always` guard, for example, sees the actions of the transition that led to its state.
 *
 * @example guards: { roomEmpty: fromWorld((world: World) => world.pests.length === 0) }
 */
export function fromWorld<
  World,
  Context,
  Result,
  Params = unknown,
  Call extends MachineCall<unknown, unknown> = MachineCall,
>(read: (world: World, context: Context, params: Params, call: Call) => Result): Bound<NoInfer<Params>, Result> {
  const bound: Bound<Params, Result> = ({ context, event }, params) => {
    if (!current) throw new Error('A machine that uses fromWorld or worldAction runs only inside a game.');
    const { world, tickContext, instance } = current;
    instance.underway?.runWaiting();
    return read(world as World, tickContext as Context, params, { key: instance.key, context, event } as Call);
  };
  boundFunctions.add(bound);
  return bound;
}

/**
 * Makes an XState action that changes the world, as the game's `tick` does. Actions run in XState's order.
 *
 * @example actions: { heal: worldAction((world: World, context: Context, { hp }: { hp: number }) => { world.hp += hp; }) }
 */
export function worldAction<World, Context, Params = unknown, Call extends MachineCall<unknown, unknown> = MachineCall>(
  recipe: (world: World, context: Context, params: Params, call: Call) => void,
): Bound<NoInfer<Params>, void> {
  return fromWorld(recipe);
}
