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
  readonly key: string;
}

interface XStateArguments {
  readonly context: unknown;
  readonly event: unknown;
}

type Bound<Params, Result> = (args: XStateArguments, params: Params) => Result;

// Transitions are synchronous, so one slot that is put back after each is enough.
let current: Binding | undefined;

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
 * Makes an XState guard or delay that reads the world. It runs while the transition is being
 * chosen, so it sees the world from before that transition's actions.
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
  return ({ context, event }, params) => {
    if (!current) throw new Error('A machine that uses fromWorld or worldAction runs only inside a game.');
    return read(current.world as World, current.tickContext as Context, params, {
      key: current.key,
      context,
      event,
    } as Call);
  };
}

/**
 * Makes an XState action that changes the world, as the game's `tick` does. A transition's actions
 * run in order once its new state is in place.
 *
 * @example actions: { heal: worldAction((world: World, context: Context, { hp }: { hp: number }) => { world.hp += hp; }) }
 */
export function worldAction<World, Context, Params = unknown, Call extends MachineCall<unknown, unknown> = MachineCall>(
  recipe: (world: World, context: Context, params: Params, call: Call) => void,
): Bound<NoInfer<Params>, void> {
  return fromWorld(recipe);
}
