import { duplicate, quote, RetickError } from '../../engine/base/index.ts';
import { equal } from '../../engine/diff/index.ts';
import type { Timeline } from '../../engine/run/index.ts';
import type { Simulation } from '../../engine/tick/index.ts';
import { inSlices } from './slices.ts';
import { parseWatchedPath, plottedNumber, watchedValue } from './watched-path.ts';

/** For each path, its number at every tick from `from` to `to`. */
export async function sampleSeries(
  timeline: Timeline,
  paths: readonly string[],
  from: number,
  to: number,
): Promise<Float64Array[]> {
  const readers = paths.map(readerOf);
  const series = paths.map(() => new Float64Array(to - from + 1));
  await scan(timeline, from, to, (simulation) => {
    readers.forEach((read, index) => {
      series[index]![simulation.tick - from] = plottedNumber(read(simulation));
    });
    return true;
  });
  return series;
}

/** The first or last tick later than `after`, up to `until`, on which a value differs from the tick before. */
export async function findChange(
  timeline: Timeline,
  path: string,
  after: number,
  until: number,
  which: 'first' | 'last',
): Promise<number | undefined> {
  const read = readerOf(path);
  let known: unknown;
  let found: number | undefined;
  await scan(timeline, after, until, (simulation) => {
    const value = read(simulation);
    if (equal(value, known)) return true;
    known = duplicate(value);
    if (simulation.tick > after) found = simulation.tick;
    return found === undefined || which === 'last';
  });
  return found;
}

async function scan(
  timeline: Timeline,
  from: number,
  to: number,
  visit: (simulation: Simulation) => boolean,
): Promise<void> {
  const playback = timeline.playbackAt(from);
  await inSlices(() => {
    if (!visit(playback.simulation) || playback.simulation.tick >= to) return false;
    playback.next();
    return true;
  }).finally(() => playback.simulation.dispose());
}

function readerOf(path: string): (simulation: Simulation) => unknown {
  const steps = parseWatchedPath(path);
  if (!steps) throw new RetickError('bad_usage', `${quote(path)} is not a path. Write one like world.enemies[3].hp.`);
  const [root, ...rest] = steps;
  // Putting the whole state together costs more than reading the world alone.
  if (root === 'world') return (simulation) => watchedValue(simulation.world, rest);
  if (root === 'outcome') return (simulation) => watchedValue(simulation.outcome(), rest);
  return (simulation) => watchedValue(simulation.peek(), steps);
}
