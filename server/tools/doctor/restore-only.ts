import { type Game, prepare } from '../../../engine/game/index.ts';
import { Simulation } from '../../../engine/tick/index.ts';

/** Restores a simulation from its own keyframe, but only `name` goes through `save` and `load`. The others stay live. */
export async function restoreOnly(name: string, simulation: Simulation): Promise<Simulation> {
  const { game, resources } = simulation;
  const entries = Object.entries(game.resources!).map(([key, resource]) => [
    key,
    { ...resource, prepare: undefined, ...(key !== name && { load: () => resources!.live[key], dispose: undefined }) },
  ]);
  const variant: Game = { ...game, resources: Object.fromEntries(entries) };
  return Simulation.restore(await prepare(variant), simulation.keyframe());
}
