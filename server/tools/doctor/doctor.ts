import type { Tree } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { keepSourceMap } from '../../base/places.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { explore, type Workers } from '../explore/explore.ts';
import { addMarks, type Marks } from '../explore/marked.ts';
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
  /** Played in place of the doctor's own runs. */
  readonly replays: readonly Script[];
}

export interface Diagnosis {
  readonly findings: readonly Finding[];
  readonly ticks: number;
  /** Of the ticks that were examined. */
  readonly reach: Reach;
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
  ({ cartridge, script }) => {
    keepSourceMap(cartridge.hash, cartridge.sourceMap);
    const { findings, ticks } = examine(cartridge, script);
    return { findings, ticks, marks: marksOf(cartridge, { ...script, ticks }) };
  },
);

/** Reads a game's rules and plays them, and lists what would desync later. */
export async function diagnose(pool: Workers, cartridge: Cartridge, options: DoctorOptions): Promise<Diagnosis> {
  const { game } = cartridge;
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
  const { seed, ticks, runs = DOCTOR_DEFAULTS.runs, setup = {} } = options;
  const results: RunResult[] = [];
  for await (const result of explore(pool, cartridge, { seed, ticks, runs, setup, checksInvariants: false }))
    results.push(result);
  return chooseScripts(results, EXAMINED_RUNS * ticks);
}

function examine(cartridge: Cartridge, script: Script): Omit<Examined, 'marks'> {
  const specimens = new Specimens(cartridge);
  const findings: Finding[] = [];
  const traps = new Traps((finding) => findings.push(finding));
  try {
    const examination = new Examination(specimens, traps, script);
    const fault = examination.run();
    return { findings: fault ? [...findings, fault] : findings, ticks: examination.tick };
  } finally {
    traps.remove();
  }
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
