// A site may not list replays, so it keeps for itself what a new run of a game with `inherit` is made from.
import type { Game } from '../../engine/game/index.ts';
import type { Recorder } from '../../engine/run/index.ts';
import { readPreference, writePreference } from '../client/preferences.ts';
import { MAX_PAST_RUNS, type OwnRun, pastRunOf } from '../pages/play/past-runs.ts';

/** The part of a new run's setup that follows from this browser's past runs. */
export function setupFromAncestors(game: Game): Record<string, unknown> | undefined {
  return game.inherit?.setup(ancestorsOf(game).filter(({ ranked }) => ranked));
}

/** Does nothing for a run that was not played to its end, or that is kept already. */
export function keepAncestor(recorder: Recorder): void {
  const { game } = recorder.simulation;
  if (!game.inherit) return;
  const earlier = ancestorsOf(game);
  const [run] = pastRunOf(recorder, earlier);
  if (!run || earlier.some(({ replay }) => replay === run.replay)) return;
  writePreference(nameFor(game), JSON.stringify([...earlier, run].slice(-MAX_PAST_RUNS)));
}

export function forgetAncestors(game: Game, replay?: string): void {
  const others = replay === undefined ? [] : ancestorsOf(game).filter((run) => run.replay !== replay);
  writePreference(nameFor(game), others.length > 0 ? JSON.stringify(others) : undefined);
}

function ancestorsOf(game: Game): OwnRun[] {
  return JSON.parse(readPreference(nameFor(game)) ?? '[]');
}

/** By rules version, since a game that refused an older outcome could never start again. */
function nameFor({ id, version }: Game): string {
  return `ancestors.${id}.${version}`;
}
