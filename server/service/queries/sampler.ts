// Runs a probe on the states of one replay. It is the author's code, so this file is for the pool alone.
import { LRUCache } from 'lru-cache';
import {
  duplicate,
  isPlain,
  isTree,
  oneLine,
  quote,
  RetickError,
  type Tree,
  toJson,
  valueAt,
} from '../../../engine/base/index.ts';
import { type Bundle, type GameEvent, HOST_MODULES, openBundle } from '../../../engine/game/index.ts';
import { compileBundle } from '../../cartridges/load.ts';
import { keepSourceMap } from '../../cartridges/places.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type CodeProbe, KNOWN_COLUMNS, type PositionProbe, type SamplingProbe } from './probe.ts';
import { Rows } from './rows.ts';

/** A run at one tick. A `Simulation` is one. */
export interface Moment {
  readonly tick: number;
  readonly world: unknown;
  readonly machines: unknown;
  readonly resources?: { inspect(): Tree } | undefined;
}

interface Definition {
  readonly game: string;
  readonly every: number;
  sample(world: unknown, sight: object): unknown;
}

type Code = Pick<CodeProbe, 'id' | 'code' | 'sourceMap'>;

const MAX_COLUMNS = 100;
const MAX_KEY_LENGTH = 100;
const FIELDS = ['game', 'every', 'sample'];
const EXAMPLE = "export default { game: 'climb', every: 60, sample: (world) => ({ height: world.height }) }";

const MAX_COMPILED_PROBES = 16;

const compiled = new LRUCache<string, Bundle>({ max: MAX_COMPILED_PROBES });

/** Collects one run's samples. */
export class Sampler {
  readonly rows: Rows;
  readonly every: number;
  /** What a reader should know about the rows. */
  remark: string | undefined;
  private readonly read: (moment: Moment, events: readonly GameEvent[]) => unknown;
  private readonly keys = new Set<string>();

  constructor(probe: SamplingProbe) {
    this.rows = new Rows(KNOWN_COLUMNS[probe.kind]);
    this.every = probe.every;
    if (probe.kind === 'position') {
      this.read = (moment) => positionAt(moment, probe);
    } else {
      const definition = load(probe, 'The probe');
      this.read = (moment, events) => definition.sample(duplicate(moment.world), new Sight(moment, events));
    }
  }

  /** `events` are those since the last sample. It throws what the probe throws. */
  sample(moment: Moment, events: readonly GameEvent[]): void {
    const answer = this.read(moment, events);
    for (const sample of Array.isArray(answer) ? answer : [answer])
      if (sample !== undefined && sample !== null) this.rows.add(moment.tick, this.fieldsOf(sample, moment.tick));
  }

  private fieldsOf(sample: unknown, tick: number): Tree {
    if (!isTree(sample) || !isPlain(sample)) {
      const found = sample instanceof Promise ? 'a promise' : quote(toJson(sample));
      throw new Error(`sample must return an object, as in ({ x: world.x }), or undefined. It returned ${found}.`);
    }
    const fields: Tree = Object.create(null);
    for (const key of Object.keys(sample)) {
      if (key === 'tick' && sample.tick === tick) continue;
      if (!this.keys.has(key)) this.addKey(key);
      fields[key] = this.storedValue(key, sample[key]);
    }
    return fields;
  }

  private addKey(key: string): void {
    if (/^(tick|replay)$/i.test(key))
      throw new Error(`the table has its own column ${key.toLowerCase()}. Give the key ${key} another name.`);
    if (key === '' || key !== oneLine(key, MAX_KEY_LENGTH))
      throw new Error(`the key ${quote(key)} cannot name a column. Use 1 to ${MAX_KEY_LENGTH} visible characters.`);
    if (this.keys.add(key).size > MAX_COLUMNS)
      throw new Error(`its samples have more than ${MAX_COLUMNS} keys. Return a list, with a row for each thing.`);
  }

  private storedValue(key: string, value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol')
      throw new Error(`${quote(key)} is a ${typeof value}, which no column can hold.`);
    if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
    if (typeof value !== 'number' || Number.isFinite(value)) return toJson(value);
    this.remark ??= `${quote(key)} was NaN or infinite, which the table holds as NULL.`;
    return null;
  }
}

/** A sample's second argument. Everything here is a copy or frozen, so a probe's writes cannot reach the run. */
class Sight {
  readonly tick: number;
  readonly machines: unknown;
  readonly #events: readonly GameEvent[];
  readonly #resources: Moment['resources'];

  constructor({ tick, machines, resources }: Moment, events: readonly GameEvent[]) {
    this.tick = tick;
    this.machines = machines;
    this.#events = events;
    this.#resources = resources;
  }

  get events(): readonly GameEvent[] {
    return duplicate(this.#events);
  }

  get resources(): Tree | undefined {
    return duplicate(this.#resources?.inspect());
  }
}

function positionAt({ world, resources }: Moment, probe: PositionProbe): Tree | undefined {
  const [x, y] = [probe.x, probe.y].map(([root, ...steps]) =>
    valueAt(root === 'world' ? world : resources?.inspect(), steps),
  );
  return Number.isFinite(x) && Number.isFinite(y) ? { x, y } : undefined;
}

/** A fresh load for each run, so that a probe may remember things in its module's variables. */
function load({ id, code, sourceMap }: Code, name: string): Definition {
  keepSourceMap(id, sourceMap);
  const bundle = compiled.get(id) ?? compileBundle(code, id);
  compiled.set(id, bundle);
  const found = openBundle(bundle, name, HOST_MODULES);
  const refuse = (problem: string): never => {
    throw new RetickError('bad_usage', `${name} ${problem}. Write: ${EXAMPLE}`);
  };
  if (!isTree(found)) return refuse('has no object as its default export');
  const unknown = Object.keys(found).find((key) => !FIELDS.includes(key));
  if (unknown !== undefined) refuse(`has the unknown field ${quote(unknown)}`);
  if (typeof found.game !== 'string' || found.game === '' || found.game !== oneLine(found.game))
    refuse("needs game, a game's id");
  if (!Number.isSafeInteger(found.every) || (found.every as number) < 1)
    refuse('needs every, a whole number of ticks from 1');
  if (typeof found.sample !== 'function') refuse('needs sample, a function');
  return found as unknown as Definition;
}

export const outlineProbeTask: Task<Code & { readonly name: string }, Pick<CodeProbe, 'game' | 'every'>> = defineTask(
  import.meta.url,
  'outlineProbeTask',
  (probe) => {
    const { game, every } = load(probe, probe.name);
    return { game, every };
  },
);
