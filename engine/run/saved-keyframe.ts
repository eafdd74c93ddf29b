import { fromExactJson, toExactJson } from '../base/exact-json.ts';
import { type Packed, pack, unpack } from '../base/pack.ts';
import type { Game } from '../game/game.ts';
import { type Keyframe, Simulation } from '../tick/simulation.ts';

/** A keyframe with its tick's checkpoint. It is plain data. */
export interface SavedKeyframe {
  readonly tick: number;
  readonly hash: number;
  readonly keyframe: Packed;
}

export function saveKeyframe(simulation: Simulation, hash: number): SavedKeyframe {
  return { tick: simulation.tick, hash, keyframe: pack(simulation.peekKeyframe()) };
}

export function loadKeyframe<World>(game: Game<World>, { keyframe }: SavedKeyframe): Simulation<World> {
  return new Simulation(game, unpack(keyframe) as Keyframe<World>);
}

/** For one that may be of another run, of other rules, or damaged. Undefined unless it has this checkpoint. */
export function loadIfSound<World>(
  game: Game<World>,
  saved: SavedKeyframe,
  checkpoint: number | undefined,
): Simulation<World> | undefined {
  let simulation: Simulation<World> | undefined;
  try {
    simulation = loadKeyframe(game, saved);
    if (simulation.tick === saved.tick && simulation.checkpoint() === checkpoint) return simulation;
  } catch {
    // Whatever is wrong with it, the run can be played from its start.
  }
  simulation?.dispose();
  return undefined;
}

export function stringifyKeyframe(saved: SavedKeyframe): string {
  return JSON.stringify(toExactJson(saved));
}

/** Undefined for text that `stringifyKeyframe` cannot have written. */
export function parseKeyframe(text: string | undefined): SavedKeyframe | undefined {
  try {
    const saved = fromExactJson(JSON.parse(text ?? '')) as SavedKeyframe;
    return Number.isInteger(saved.tick) ? saved : undefined;
  } catch {
    return undefined;
  }
}
