import type { Simulation } from '../tick/simulation.ts';

/**
 * What a player and the referee compare on each tick, good until the next one. The first field that differs leads a
 * report, so the world comes first. What is slow to work out is there only where a checkpoint covers it.
 */
export function tracedState(simulation: Simulation, isOver: boolean): object {
  const { world, resources, machines, random } = simulation.peek();
  const isCheckpoint = isOver || simulation.tick % simulation.game.tickRate === 0;
  return {
    world,
    ...(resources && { resources }),
    machines,
    events: simulation.events,
    random,
    outcome: { over: isOver, ...(isCheckpoint && { score: simulation.score }) },
    ...(isCheckpoint && simulation.resources && { savedResources: simulation.resources.describe() }),
  };
}

export function hashOfTraced(simulation: Simulation, state: object): number {
  return simulation.engine.hash(state) >>> 0;
}
