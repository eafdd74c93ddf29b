import { oneLine } from '../../../engine/base/index.ts';
import { describeChanges, describeEvent, describePictures, describeRun, indent, KINDS } from '../../base/text.ts';
import { fullName } from './folder.ts';
import type { Moment, Pair } from './judge.ts';
import type { GoldenResult } from './runner.ts';

const SIDES = { a: 'expected', b: 'actual' };

export function headline(result: GoldenResult): string {
  const { tick, changes, problem } = result;
  if (changes.length > 0) return `${fullName(result)} first differs at tick ${tick}`;
  if (problem) return `${fullName(result)}${tick === null ? ' cannot be played' : ` fails at tick ${tick}`}`;
  return `${fullName(result)} does not reach its events`;
}

/** All that is known of a failure, as the lines below its headline. */
export function explain(result: GoldenResult, tickRate = 60): string[] {
  const { changes, kind, problem, unreached, moment, earlier, firstEvent, end, pictures, command } = result;
  const lines = describeChanges(changes, SIDES);
  if (problem) lines.push(problem);
  if (pictures) lines.push(...describePictures(pictures, SIDES));
  else if (kind && changes.length > 0) lines.push(KINDS[kind]);
  if (unreached.length > 0) lines.push(`Never reached: ${unreached.join(', ')}`);
  if (earlier)
    lines.push(`The machines differ from tick ${earlier.tick}:`, ...describeChanges(earlier.changes, SIDES).slice(1));
  if (moment) {
    lines.push(...section('Machines', moment, describeMachines));
    lines.push(
      ...section('Nearby events', moment, ({ events }, other) =>
        events.map((event, index) => describeEvent(event, other.events[index])),
      ),
    );
  }
  if (firstEvent)
    lines.push(
      ...section('First event that differs', firstEvent, (event, other) =>
        event ? [describeEvent(event, other)] : [],
      ),
    );
  if (end)
    lines.push(
      ...section('Outcome', end, ({ ticks, outcome }, other) => [describeRun(ticks, tickRate, outcome, other.outcome)]),
    );
  if (command) lines.push(`Compare: ${command}`);
  return lines;
}

function describeMachines({ machines }: Moment): string[] {
  return Object.entries(machines).map(([key, paths]) => oneLine(`${key}: ${paths.join(', ')}`));
}

/** Shows what both sides share once. */
function section<Value>(
  title: string,
  pair: Pair<Value>,
  describe: (value: Value, other: Value) => string[],
): string[] {
  const [expected, actual] = [describe(pair.expected, pair.actual), describe(pair.actual, pair.expected)];
  if (expected.join('\n') === actual.join('\n'))
    return expected.length > 0 ? [`${title}, on both sides:`, ...indent(expected)] : [];
  const side = (name: string, lines: string[]): string[] =>
    (lines.length > 0 ? lines : ['none']).map((line, index) => `${(index === 0 ? name : '').padEnd(10)}${line}`);
  return [`${title}:`, ...indent([...side('expected', expected), ...side('actual', actual)])];
}
