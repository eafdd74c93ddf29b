import { RuleError, type Tree } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { seal } from '../../../engine/run/index.ts';
import { type Cartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { keepSourceMap } from '../../cartridges/places.ts';
import { cartridgeOf, definePageTask, defineTask, type Task } from '../../pool/task.ts';
import { explore, type Workers } from '../explore/explore.ts';
import { addMarks, type Marks } from '../explore/marked.ts';
import { isAuthors } from '../explore/module-scope.ts';
import { marksOf, type Reach, reachTask } from '../explore/reach.ts';
import type { RunResult } from '../explore/run.ts';
import { chooseScripts } from './choose.ts';
import { Examination } from './examination.ts';
import type { Finding } from './finding.ts';
import { readCode } from './read-code.ts';
import { Specimens } from './specimen.ts';
import { Traps } from './traps.ts';

export interface DoctorOptions {
  readonly seed: number;
  /** For each run. */
  readonly ticks: number;
  /** How many runs look for play that is worth examining. */
  readonly runs?: number;
  readonly setup?: Tree;
  readonly players?: number;
  /** Played in place of the doctor's own runs. */
  readonly replays: readonly Script[];
}

export interface Diagnosis {
  readonly findings: readonly Finding[];
  readonly ticks: number;
  /** Of the ticks that were examined. A captured game has none. */
  readonly reach?: Reach;
}

interface Examined extends Omit<Diagnosis, 'reach'> {
  readonly marks: Marks;
}

export const DOCTOR_DEFAULTS = { seed: 1, runs: 16, ticks: 1800 } as const;

/** The doctor examines as many ticks as this many whole runs have. */
const EXAMINED_RUNS = 4;

export const readTask: Task<Cartridge, Finding[]> = defineTask(import.meta.url, 'readTask', (cartridge) => {
  keepSourceMap(cartridge.hash, cartridge.sourceMap);
  return readCode(cartridge);
});

export const examineTask: Task<{ cartridge: Cartridge; script: Script }, Examined> = defineTask(
  import.meta.url,
  'examineTask',
  async ({ cartridge, script }) => {
    keepSourceMap(cartridge.hash, cartridge.sourceMap);
    const { findings, ticks } = await examine(cartridge, script);
    return { findings, ticks, marks: await marksOf(cartridge, { ...script, ticks }) };
  },
);

/** A page's whole diagnosis is one task, since it needs no process but the browser. */
export const pageTask: Task<{ cartridge: Cartridge; options: DoctorOptions }, Diagnosis> = definePageTask({
  cartridgeOf,
  load: async () => (await import('./page.ts')).diagnosePage,
});

/** Reads a game's rules and plays them, and lists what would desync later. */
export async function diagnose(pool: Workers, cartridge: Cartridge, options: DoctorOptions): Promise<Diagnosis> {
  const { game } = cartridge;
  if (isCapturedCartridge(cartridge)) return pool.run(pageTask, { cartridge, options }, { game });
  const [read, scripts] = await Promise.all([
    pool.run(readTask, cartridge, { game }),
    options.replays.length > 0 ? options.replays : findScripts(pool, cartridge, options),
  ]);
  const runs = await Promise.all(scripts.map((script) => pool.run(examineTask, { cartridge, script }, { game })));
  const played = runs.flatMap(({ findings }) => findings).sort((a, b) => (a.tick ?? 0) - (b.tick ?? 0));
  const all = [...read, ...played];
  const identities = all.map(identityOf);
  const marks = runs.map((run) => run.marks).reduce(addMarks);
  return {
    findings: all.filter((_, index) => identities.indexOf(identities[index]!) === index),
    ticks: runs.reduce((sum, { ticks }) => sum + ticks, 0),
    reach: await pool.run(reachTask, { cartridge, marks }, { game }),
  };
}

async function findScripts(pool: Workers, cartridge: Cartridge, options: DoctorOptions): Promise<Script[]> {
  const { seed, ticks, runs = DOCTOR_DEFAULTS.runs, setup = {}, players } = options;
  const results: RunResult[] = [];
  for await (const result of explore(pool, cartridge, { seed, ticks, runs, setup, players, checksInvariants: false }))
    results.push(result);
  return chooseScripts(results, EXAMINED_RUNS * ticks);
}

async function examine(cartridge: Cartridge, script: Script): Promise<Omit<Examined, 'marks'>> {
  const specimens = new Specimens(cartridge);
  const findings: Finding[] = [];
  const traps = new Traps((finding) => findings.push(finding));
  try {
    const examination = new Examination(specimens, traps, script);
    const fault = await examination.run();
    const ticks = examination.tick;
    const isPackageClock = ({ kind, place }: Finding): boolean => kind === 'clock' && !isAuthors(place);
    const isHarmless = findings.some(isPackageClock) && (await onlyTimesItself(specimens, traps, { ...script, ticks }));
    const kept = findings.filter((finding) => !(isHarmless && isPackageClock(finding)));
    return { findings: fault ? [...kept, fault] : kept, ticks };
  } finally {
    traps.remove();
  }
}

/** A resource's library may read the clock just to time its work, as Rapier does. The clock's speed then changes nothing. */
async function onlyTimesItself(specimens: Specimens, traps: Traps, script: Script): Promise<boolean> {
  const runs: string[] = [];
  for (const step of [0, 1009]) {
    traps.clockStep = step;
    traps.rewind(0);
    const { game } = await specimens.load();
    if (!game.resources) return false;
    try {
      runs.push(seal(game, script).replay.checkpoints.join());
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      runs.push(error.message);
    }
  }
  return runs[0] === runs[1];
}

/**
 * A key for removing duplicates. One fault can appear in the code and in several runs, each time with a different
 * column, index or value.
 */
function identityOf({ kind, message, place, tick }: Finding): string {
  const line = place?.replace(/:\d+$/, '');
  if (tick === undefined) return `${message} ${line}`;
  return `${kind} ${line ?? message.replace(/\d+| gives .*/g, '')}`;
}
