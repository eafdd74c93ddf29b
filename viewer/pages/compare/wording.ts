import { abridge, formatClock, quote } from '../../../engine/base/index.ts';
import type { Change } from '../../../engine/diff/index.ts';
import { formatNumber } from '../../ui/format.ts';
import { type Comparison, isUnfinished, type Side } from './comparison.ts';
import type { Found } from './search.ts';

export interface Conclusion {
  readonly heading: string;
  readonly text: string;
}

const MAX_VALUE_LENGTH = 160;

export function conclusionOf({ sides, ignore, playhead }: Comparison, found: Found): Conclusion {
  const at = (tick: number): string => `tick ${formatNumber(tick)} (${formatClock(tick, playhead.tickRate)})`;
  const { tick, inputTick, cause, fault } = found;
  if (tick === null) {
    const scope = ignore.length > 0 ? 'Apart from the ignored paths, every' : 'Every';
    const equal = `${scope} ${sides[0].survey ? 'drawing call, text, ' : ''}state and event is equal, on every tick.`;
    const inputs = inputTick === null ? '' : ` The inputs differ from ${at(inputTick)}, to no effect.`;
    return { heading: 'The runs are the same', text: equal + inputs };
  }
  if (fault) return { heading: `${fault.side.toUpperCase()} fails at ${at(tick)}`, text: fault.message };
  if (found.changes[0]?.path.startsWith('outcome')) {
    const text = `The states are equal up to ${at(tick)}, where the rules give another outcome.`;
    return { heading: 'The runs differ only in how they end', text };
  }
  const [a, b] = sides.map(({ simulation }) => simulation);
  if (cause === 'seed') {
    return {
      heading: 'Different seeds',
      text: `The seeds are ${a!.header.seed} and ${b!.header.seed}, so the runs differ from tick ${tick}. Compare them by their splits, plots and outcomes.`,
    };
  }
  if (cause === 'length') {
    const [shorter, longer] = a!.progress.loggedTicks < b!.progress.loggedTicks ? sides : [sides[1], sides[0]];
    const stops = isUnfinished(shorter) && !shorter.isLive ? 'is cut short' : 'ends';
    return {
      heading: `The same until ${shorter.name} ${stops}`,
      text: `${shorter.name} stops at ${at(tick - 1)}; ${longer.name} goes on.`,
    };
  }
  const reasons = {
    players: `The numbers of players differ: A has ${a!.game.players} and B has ${b!.game.players}.`,
    setup: `The setups differ: A has ${formatValue(a!.header.setup, b!.header.setup)} and B has ${formatValue(b!.header.setup, a!.header.setup)}.`,
    input: `The seed and the setup are the same, and the inputs, moves or commands first differ at ${at(inputTick ?? tick)}.`,
    rules: 'The same seed, setup and inputs give another result under the rules of B.',
  };
  return { heading: `First difference at ${at(tick)}`, text: reasons[cause!] };
}

/** What the viewer should know before trusting a side. */
export function warningsOf(side: Side): string[] {
  const { name, label, simulation, ownRules, isLive } = side;
  const { desync, fault, lastTick } = simulation.progress;
  const warnings: string[] = [];
  if (desync && ownRules) {
    const tick = formatNumber(desync.tick);
    warnings.push(`${name} does not match its checkpoint at tick ${tick}, so from there it is not what was played.`);
  }
  if (fault) warnings.push(`${name} stops early. ${fault.message}`);
  if (isLive) warnings.push(`${name} has not ended yet. Reload to compare what has come since.`);
  else if (isUnfinished(side)) {
    const stop = `${quote(label)} stops at tick ${formatNumber(lastTick)} without an ending`;
    warnings.push(`${name} is cut short: ${stop}, so how the run went on is not known.`);
  }
  return warnings;
}

export function describeStall({ name, simulation }: Side): string {
  const tick = formatNumber(simulation.progress.indexedTick);
  return `The rules of ${name} have not answered since tick ${tick}. One may be in an endless loop.`;
}

/** A long value is cut to the part where it differs from `other`. */
export function formatValue(value: unknown, other?: unknown): string {
  return abridge(value, MAX_VALUE_LENGTH, other);
}

/** The path that plots a change, following its entity by id. Undefined unless both values are numbers. */
export function plotPathOf({ path, a, b, id }: Change): string | undefined {
  if (typeof a !== 'number' || typeof b !== 'number' || !/^(world|resources|machines)\b/.test(path)) return undefined;
  const isOneList = path.match(/\[\d+\]/g)?.length === 1;
  return isOneList && id !== undefined && /^[\w:-]+$/.test(String(id)) ? path.replace(/\[\d+\]/, `[#${id}]`) : path;
}
