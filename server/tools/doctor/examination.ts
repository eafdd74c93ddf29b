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
import { locateError } from '../../cartridges/load.ts';
import type { Finding } from './finding.ts';
import type { Specimen, Specimens, Variable } from './specimen.ts';
import type { Traps } from './traps.ts';
import { findInWorld, reverseKeys } from './tree-search.ts';

const MAX_NAMED_VARIABLES = 4;

/**
 * Plays one script, and repeats each tick from a keyframe of the previous state. The repeats run on a second copy
 * of the rules, with the world's keys reversed, and under immer. Each must match the original tick.
 */
export class Examination {
  tick = 0;
  private readonly specimens: Specimens;
  private readonly traps: Traps;
  private readonly script: Script;
  private readonly straight: Specimen;
  private readonly drafted: Specimen;
  private second: Specimen;
  private cursor!: Cursor;
  private before!: Packed;
  private expected: unknown;

  constructor(specimens: Specimens, traps: Traps, script: Script) {
    this.specimens = specimens;
    this.traps = traps;
    this.script = script;
    this.straight = this.load();
    this.second = this.load();
    this.drafted = this.load(true);
  }

  /** The first fault of the run. Later ones would mostly be caused by the first. */
  run(): Finding | undefined {
    try {
      const finding = this.play();
      return finding && { ...finding, tick: this.tick };
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      return { ...findingOfError(error), tick: error.tick };
    }
  }

  private play(): Finding | undefined {
    const { script } = this;
    const { game } = this.straight;
    checkFits(game, script);
    const constants = this.specimens.constantsOf(this.straight);
    const simulation = this.start(this.straight);
    this.expected = resultOf(simulation);
    this.start(this.second);
    const restarted = this.differenceFrom(() => this.start(this.second));
    if (restarted) return this.moduleState(`A second start gives ${restarted}`);
    this.start(this.drafted);
    this.cursor = new Cursor(game, script, 0, simulation.inputs);
    while (this.tick < script.ticks && !simulation.over) {
      this.before = pack(simulation.peekKeyframe());
      this.tick += 1;
      this.cursor.next();
      this.next(simulation);
      const constant = findConstant(simulation, constants);
      if (constant) return constant;
      this.expected = resultOf(simulation);
      // Reload now and then. Repeating a tick misses module state that an earlier tick set and this one only reads.
      if (this.tick % game.tickRate === 0) this.second = this.load();
      const finding = this.checkRestored() ?? this.checkKeyOrder() ?? this.checkStep();
      if (finding) return finding;
    }
    return undefined;
  }

  private checkRestored(): Finding | undefined {
    const difference = this.rerun(this.second) ?? this.rerun(this.second);
    return difference ? this.moduleState(`Restored from the tick before, this tick gives ${difference}`) : undefined;
  }

  private checkKeyOrder(): Finding | undefined {
    const paths = new Set<string>();
    const reversing = (isChosen: (path: string) => boolean): string | undefined =>
      this.rerun(this.second, 'fast', (world) => reverseKeys(world, isChosen));
    const difference = reversing((path) => paths.add(path).size > 0);
    if (!difference) return undefined;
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

  private moduleState(seen: string): Finding {
    const changed = this.specimens.changedVariables(this.straight).slice(0, MAX_NAMED_VARIABLES);
    const names = changed.map(({ name }) => name).join(', ');
    const holder = names ? `Play changes the module's own ${names}` : 'Something outside the world holds state';
    const message = `${seen}. ${holder}, which no replay restores. Keep it in the world.`;
    return { kind: 'module_state', message, place: changed[0]?.place };
  }

  private rerun({ game }: Specimen, mode?: TickMode, alter = (world: unknown): unknown => world): string | undefined {
    const { state, ...rest } = unpack(this.before) as Keyframe;
    const keyframe = { state: { ...state, world: alter(state.world) }, ...rest };
    return this.differenceFrom(() => this.next(new Simulation(game, keyframe, inMode(mode))));
  }

  private differenceFrom(simulate: () => Simulation): string | undefined {
    try {
      const result = resultOf(simulate());
      if (equal(this.expected, result)) return undefined;
      const [change] = listChanges(this.expected, result);
      return `${change!.path} = ${quote(change!.b)} in place of ${quote(change!.a)}`;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      const place = locateError(error);
      return `the error ${quote(messageOf(error.cause))}${place ? ` at ${place}` : ''}`;
    }
  }

  private load(apart?: boolean): Specimen {
    this.traps.rewind(0);
    return this.specimens.load(apart);
  }

  private start({ game }: Specimen): Simulation {
    this.traps.rewind(0);
    return Simulation.start(game, this.script);
  }

  private next(simulation: Simulation): Simulation {
    this.traps.rewind(this.tick);
    simulation.next(this.cursor.inputs, this.cursor.commands);
    return simulation;
  }
}

function resultOf(simulation: Simulation): unknown {
  const { world, machines, random } = simulation.peek();
  return { world, machines, events: simulation.events, random, outcome: simulation.outcome() };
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
