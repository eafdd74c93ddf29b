import { type PastRun, usesCommands } from '../../../engine/game/index.ts';
import { digestOf } from '../../../engine/replay/index.ts';
import type { Recorder } from '../../../engine/run/index.ts';
import type { ReplayInfo } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';

export interface OwnRun extends PastRun {
  /** The heir of an unranked run is unranked too. */
  readonly ranked: boolean;
  /** Set for a run that the page's address names, which may be anyone's. */
  readonly linkedTitle?: string;
}

export const MAX_PAST_RUNS = 100;
const VERDICT_WAIT_MILLISECONDS = 300;
const MAX_VERDICT_WAITS = 10;

/** The player's latest verified runs of a game that were played to its end, oldest first. */
export async function loadPastRuns(game: string): Promise<OwnRun[]> {
  for (let waits = 0; ; waits++) {
    const { replays } = await api().listReplays({ scope: 'mine', game, sort: 'newest', limit: MAX_PAST_RUNS });
    // A run that ended a moment ago is the one that the player most expects to meet.
    if (replays[0]?.status !== 'pending' || waits === MAX_VERDICT_WAITS) return replays.flatMap(asPastRun).reverse();
    await new Promise((resolve) => setTimeout(resolve, VERDICT_WAIT_MILLISECONDS));
  }
}

/** The run that a link asks to inherit from. */
export async function loadLinkedRun(game: string, id: string): Promise<OwnRun> {
  const info = await api().getReplay(id);
  if (info.game !== game) throw new Error(`This is a replay of ${info.game}, not of ${game}.`);
  const [run] = asPastRun(info);
  if (!run) throw new Error('Only a verified run that was played to its end can be inherited from.');
  return { ...run, linkedTitle: info.title };
}

/** A run played on this page can be inherited from at once, even while the server is unreachable. */
export function pastRunOf(recorder: Recorder, earlier: readonly OwnRun[]): OwnRun[] {
  if (recorder.ending?.reason !== 'over') return [];
  const { replay, simulation } = recorder;
  const sources = simulation.game.inherit?.sources(replay.setup) ?? [];
  const ranked =
    !replay.parent &&
    !usesCommands(replay) &&
    simulation.game.ranked(replay.setup) &&
    sources.every((digest) => earlier.some((run) => run.replay === digest && run.ranked));
  return [{ replay: digestOf(replay), tick: replay.ticks, outcome: simulation.outcome(), ranked }];
}

function asPastRun({ status, digest, ticks, outcome, unranked }: ReplayInfo): OwnRun[] {
  return status === 'verified' && digest && outcome?.over
    ? [{ replay: digest, tick: ticks, outcome, ranked: !unranked }]
    : [];
}
