import {
  checkTree,
  messageOf,
  type Packed,
  pack,
  quote,
  RuleError,
  StateFault,
  unpack,
} from '../../../engine/base/index.ts';
import { equal, listChanges } from '../../../engine/diff/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { Cursor, checkFits } from '../../../engine/run/index.ts';
import { inMode, type Keyframe, Simulation, type TickMode } from '../../../engine/tick/index.ts';
import { locateError } from '../../cartridges/places.ts';
import type { Finding } from './finding.ts';
import { restoreOnly } from './restore-only.ts';
import type { Specimen, Specimens, Variable } from './specimen.ts';
import type { Traps } from './traps.ts';
import { findInWorld, reverseKeys } from './tree-search.ts';

/**
 * Plays one script, and repeats each tick from a keyframe of the previous state. The repeats run on a second copy
 * of the rules, with the world's keys reversed, and under immer. Each must match the original tick.
 * A resource can look restored and still have another future, so a restored copy also plays along for a whole second.
 */
export class Examination {
  tick = 0;
  private readonly specimens: Specimens;
  private readonly traps: Traps;
  private readonly script: Script;
  private straight!: Specimen;
  private drafted!: Specimen;
  private second!: Specimen;
  private simulation: Simulation | undefined;
  private follower: { readonly simulation: Simulation; readonly since: number } | undefined;
  private cursor!: Cursor;
  private before!: Packed;
  private expected: unknown;

  constructor(specimens: Specimens, traps: Traps, script: Script) {
    this.specimens = specimens;
    this.traps = traps;
    this.script = script;
  }

  /** The first fault of the run. Later ones would mostly be caused by the first. */
  async run(): Promise<Finding | undefined> {
    this.straight = await this.load();
    this.second = await this.load();
    this.drafted = await this.load(true);
    try {
      const finding = await this.play().finally(() => {
        this.follower?.simulation.dispose();
        this.simulation?.dispose();
      });
      return finding && { ...finding, tick: this.tick };
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      return { ...findingOfError(error), tick: error.tick };
    }
  }

  private async play(): Promise<Finding | undefined> {
    const { script } = this;
    const { game } = this.straight;
    checkFits(game, script);
    const constants = this.specimens.constantsOf(this.straight);
    const simulation = this.start(this.straight);
    this.simulation = simulation;
    this.expected = resultOf(simulation);
    this.start(this.second).dispose();
    const restarted = this.differenceFrom(() => this.start(this.second));
    if (restarted) return this.moduleState(`A second start gives ${restarted}`);
    this.start(this.drafted).dispose();
    this.cursor = new Cursor(game, script, 0, simulation.inputs);
    while (this.tick < script.ticks && !simulation.over) {
      this.before = pack(simulation.peekKeyframe());
      if (game.resources && this.tick % game.tickRate === 0) await this.restoreFollower();
      this.tick += 1;
      this.cursor.next();
      this.next(simulation);
      const constant = findConstant(simulation, constants);
      if (constant) return constant;
      this.expected = resultOf(simulation);
      // Reload now and then. Repeating a tick misses module state that an earlier tick set and this one only reads.
      if (this.tick % game.tickRate === 0) this.second = await this.load();
      const finding = (await this.checkRestored()) ?? (await this.checkKeyOrder()) ?? this.checkStep();
      if (finding) return finding;
    }
    return undefined;
  }

  private async restoreFollower(): Promise<void> {
    this.follower?.simulation.dispose();
    const simulation = new Simulation((await this.load()).game, unpack(this.before) as Keyframe);
    this.follower = { simulation, since: this.tick };
  }

  private async checkRestored(): Promise<Finding | undefined> {
    const { follower } = this;
    const difference = this.rerun(this.second) ?? this.rerun(this.second);
    if (difference) return this.explain(this.tick - 1, `Restored from the tick before, this tick gives ${difference}`);
    const drift = follower && this.compare(() => resultOf(this.next(follower.simulation)));
    return drift
      ? this.explain(follower.since, `Restored from tick ${follower.since}, this tick gives ${drift}`)
      : undefined;
  }

  /** A load that has played up to the restore has the same module state. If it still goes wrong, a resource is the cause. */
  private async explain(since: number, seen: string): Promise<Finding> {
    for (const name of Object.keys(this.straight.game.resources ?? {})) {
      const simulation = this.playTo(since, this.start(await this.load()));
      const restored = await restoreOnly(name, simulation);
      const difference = this.differenceFrom(
        () => restored,
        () => this.playTo(this.tick, restored),
      );
      simulation.dispose();
      if (!difference) continue;
      const cure = `The save or the load of resources.${name} misses something that play depends on. Save it, or keep it in the world.`;
      return { kind: 'lossy_resource', message: `${seen}. ${cure}` };
    }
    return this.moduleState(seen);
  }

  private async checkKeyOrder(): Promise<Finding | undefined> {
    const paths = new Set<string>();
    const reversing = (isChosen: (path: string) => boolean): string | undefined =>
      this.rerun(this.second, 'fast', (world) => reverseKeys(world, isChosen));
    const difference = reversing((path) => paths.add(path).size > 0);
    if (!difference) return undefined;
    // A module's counter can turn over on any repeat. Key order gives the same difference again, and only when reversed.
    if (!reversing(() => true) || this.rerun(this.second))
      return this.moduleState(`Played once more, this tick gives ${difference}`);
    const culprit = [...paths].find((path) => reversing((other) => other === path)) ?? 'the world';
    const cure =
      'Play then depends on the order in which they were written. Sort the keys first, or use a list or a Map.';
    return {
      kind: 'key_order',
      message: `With the keys of ${culprit} reversed, this tick gives ${difference}. ${cure}`,
    };
  }

  private checkStep(): Finding | undefined {
    const difference = this.rerun(this.drafted, 'immer');
    if (!difference) return undefined;
    const cure = 'There the world is an immer draft: use copy for structuredClone, and compare entities by id.';
    return { kind: 'step_differs', message: `Under step, as in live play, this tick gives ${difference}. ${cure}` };
  }

  private async moduleState(seen: string): Promise<Finding> {
    const changed = await this.specimens.changedVariables(this.straight);
    const names = changed.map(({ name }) => name).join(', ');
    const holder = names ? `Play changes the module's own ${names}` : 'Something outside the world holds state';
    const message = `${seen}. ${holder}, which no replay restores. Keep it in the world.`;
    return { kind: 'module_state', message, place: changed[0]?.place };
  }

  private rerun({ game }: Specimen, mode?: TickMode, alter = (world: unknown): unknown => world): string | undefined {
    const { state, ...rest } = unpack(this.before) as Keyframe;
    const keyframe = { state: { ...state, world: alter(state.world) }, ...rest };
    return this.differenceFrom(
      () => new Simulation(game, keyframe, inMode(mode)),
      (restored) => this.next(restored),
    );
  }

  private differenceFrom(make: () => Simulation, play = (made: Simulation): Simulation => made): string | undefined {
    return this.compare(() => {
      const simulation = make();
      try {
        return resultOf(play(simulation));
      } finally {
        simulation.dispose();
      }
    });
  }

  private compare(getResult: () => unknown): string | undefined {
    try {
      const result = getResult();
      if (equal(this.expected, result)) return undefined;
      const [change] = listChanges(this.expected, result);
      return `${change!.path} = ${quote(change!.b)} in place of ${quote(change!.a)}`;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      const place = locateError(error);
      return `the error ${quote(messageOf(error.cause))}${place ? ` at ${place}` : ''}`;
    }
  }

  private load(apart?: boolean): Promise<Specimen> {
    this.traps.rewind(0);
    return this.specimens.load(apart);
  }

  private start({ game }: Specimen): Simulation {
    this.traps.rewind(0);
    return Simulation.start(game, this.script);
  }

  private playTo(tick: number, simulation: Simulation): Simulation {
    const cursor = new Cursor(simulation.game, this.script, simulation.tick, simulation.inputs);
    while (simulation.tick < tick) {
      cursor.next();
      this.traps.rewind(simulation.tick + 1);
      simulation.next(cursor.inputs, cursor.commands);
    }
    return simulation;
  }

  private next(simulation: Simulation): Simulation {
    this.traps.rewind(this.tick);
    simulation.next(this.cursor.inputs, this.cursor.commands);
    return simulation;
  }
}

function resultOf(simulation: Simulation): unknown {
  // Saved first, so that an `inspect` that writes is caught.
  const savedResources = simulation.resources?.describe();
  const { world, resources, machines, random } = simulation.peek();
  return {
    world,
    resources,
    machines,
    events: simulation.events,
    random,
    outcome: simulation.outcome(),
    savedResources,
  };
}

/** Finds a module's own object in the world. Throws if the world fails the state check. */
function findConstant(
  { game, engine, tick, world }: Simulation,
  constants: Map<object, Variable>,
): Finding | undefined {
  let objects: Set<object>;
  try {
    objects = checkTree(world, 'world', { ...engine.worldRules, allowsFrozen: (frozen) => constants.has(frozen) });
  } catch (error) {
    throw new RuleError(game.id, tick, error);
  }
  const constant = [...objects].find((object) => constants.has(object));
  if (!constant) return undefined;
  const { name, place } = constants.get(constant)!;
  const { path } = findInWorld(world, (value) => value === constant)!;
  const message = `${path} is the module's own ${name}, so editing it changes every later run. Store copy(${name}).`;
  return { kind: 'module_constant', message, place };
}

function findingOfError(error: RuleError): Finding {
  const { cause } = error;
  const found = { message: messageOf(cause), place: locateError(error) };
  if (!(cause instanceof StateFault)) return { kind: 'exception', ...found };
  return { kind: cause.kind === 'frozen_object' ? 'module_constant' : cause.kind, ...found };
}
