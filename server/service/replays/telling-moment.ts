// Chooses the tick for a replay's usual picture, from what happens in the run.
import { duplicate } from '../../../engine/base/index.ts';
import { type Game, type GameEvent, isTransition } from '../../../engine/game/index.ts';
import { decodeReplay, entriesBetween } from '../../../engine/replay/index.ts';
import { Playback } from '../../../engine/run/index.ts';
import { freshGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import type { PlayInput } from './play-tasks.ts';

export interface Survey extends Pick<Game, 'tickRate' | 'milestones'> {
  readonly ticks: number;
  readonly events: readonly Pick<GameEvent, 'type' | 'tick'>[];
  /** The ticks to choose from, each with the number of objects in its world. */
  readonly candidates: readonly { readonly tick: number; readonly things: number }[];
}

/** A picture costs a simulation up to its tick, so a replay's usual one comes from its first six minutes or so. */
export const MAX_USUAL_TICK = 21_600;
const CANDIDATES_A_SECOND = 4;
const WINDOW_SECONDS = 2;
/** Before a milestone there is nothing to see yet. After it comes a banner or a fade, and at the end a result screen. */
const COVERED_SECONDS = 2.5;
const AFTERMATH_SECONDS = 12;
/** Bounds the memory that a game with a flood of events can take. */
const MAX_EVENTS = 200_000;

/** For a run whose events say nothing: the thick of it, since the last tick is usually a result screen. */
export function middleTick(ticks: number): number {
  return Math.min(MAX_USUAL_TICK, Math.ceil(ticks * 0.6));
}

export const tellingTickTask: Task<PlayInput, number> = defineTask(
  import.meta.url,
  'tellingTickTask',
  async ({ cartridge, file }) => {
    const { replay } = decodeReplay(file);
    return tellingTick(Playback.start(await freshGame(cartridge), replay).once(survey)) ?? middleTick(replay.ticks);
  },
);

/**
 * The candidate with the most going on both before and after it, so neither a lull nor the empty field after a fight.
 * Rare kinds of event count for more, and so do a full world and the seconds that follow a rare milestone.
 */
export function tellingTick({ events, candidates, ticks, tickRate, milestones }: Survey): number | undefined {
  const totals = countTypes(events);
  const busyness = (from: number, to: number): number => {
    let sum = 0;
    for (const [type, count] of countTypes(entriesBetween(events, from, to)))
      sum += Math.sqrt(count) * Math.log(2 + events.length / totals.get(type)!);
    return sum;
  };
  const marks = events.filter(({ type }) => milestones.includes(type));
  const [window, covered, aftermath] = [WINDOW_SECONDS, COVERED_SECONDS, AFTERMATH_SECONDS].map(
    (seconds) => seconds * tickRate,
  ) as [number, number, number];
  let best: { tick?: number; worth: number } = { worth: 0 };
  for (const { tick, things } of candidates) {
    const isCovered = ticks - tick < covered || entriesBetween(marks, tick - covered, tick + window).length > 0;
    const rarity = entriesBetween(marks, tick - aftermath, tick).reduce(
      (sum, { type }) => sum + 1 / totals.get(type)!,
      0,
    );
    const action = Math.sqrt(busyness(tick - window, tick)) * busyness(tick, tick + window);
    const worth = action * (1 + things) * (1 + rarity) * (isCovered ? 0.1 : 1);
    if (worth > best.worth) best = { tick, worth };
  }
  return best.tick;
}

function survey(playback: Playback): Survey {
  const { simulation } = playback;
  const { tickRate, milestones, idle } = simulation.game;
  const gap = Math.ceil(tickRate / CANDIDATES_A_SECOND);
  const events: Survey['events'][number][] = [];
  const candidates: Survey['candidates'][number][] = [];
  try {
    while (!playback.done && simulation.tick < MAX_USUAL_TICK && events.length < MAX_EVENTS) {
      for (const event of playback.next()) {
        // A boss's own machine is what tells its fight from the rest.
        events.push({ type: isTransition(event) ? `${event.type} ${event.machine}` : event.type, tick: event.tick });
      }
      if (simulation.tick % gap > 0) continue;
      const world = duplicate(simulation.world);
      // An `idle` that looks at nothing, as in a puzzle, does not stand for a menu.
      if (idle.length === 0 || !idle(world, simulation.machines))
        candidates.push({ tick: simulation.tick, things: countThings(world) });
    }
  } catch {
    // The ticks before a rule failed can still be drawn.
  }
  return { events, candidates, ticks: simulation.tick, tickRate, milestones };
}

function countTypes(events: Survey['events']): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { type } of events) counts.set(type, (counts.get(type) ?? 0) + 1);
  return counts;
}

function countThings(value: unknown): number {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return 0;
  let count = 1;
  for (const item of value instanceof Map || value instanceof Set ? value.values() : Object.values(value))
    count += countThings(item);
  return count;
}
