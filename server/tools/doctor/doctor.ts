import type { Tree } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { loadGame } from '../../cartridges/load.ts';
import type { Pool } from '../../pool/pool.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { explore } from '../fuzz/explore.ts';
import { Examination } from './examination.ts';
import type { Finding } from './finding.ts';
import { readCode } from './read-code.ts';
import { Specimens } from './specimen.ts';
import { Traps } from './traps.ts';

export interface DoctorOptions {
  readonly seed: number;
  /** For each run. */
  readonly ticks: number;
  readonly setup?: Tree;
  /** Played in place of the doctor's own runs. */
  readonly replays: readonly Script[];
}

export interface Diagnosis {
  readonly findings: readonly Finding[];
  readonly ticks: number;
}

/** One run for each of the fuzzer's styles of play. */
const OWN_RUNS = [0, 1, 2, 3];

type Job = Omit<DoctorOptions, 'replays'> & { readonly cartridge: Cartridge; readonly run: number | Script };

export const examineTask: Task<Job, Diagnosis> = defineTask(
  import.meta.url,
  'examineTask',
  ({ cartridge, run, ...options }) => {
    const game = loadGame(cartridge);
    const script = typeof run === 'number' ? explore(game, { ...options, run }) : run;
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
  },
);

/** Reads a game's rules and plays them, and lists what would desync later. */
export async function diagnose(pool: Pool, cartridge: Cartridge, options: DoctorOptions): Promise<Diagnosis> {
  const { replays, ...shared } = options;
  const runs = await Promise.all(
    (replays.length > 0 ? replays : OWN_RUNS).map((run) =>
      pool.run(examineTask, { ...shared, cartridge, run }, { game: cartridge.game }),
    ),
  );
  const played = runs.flatMap(({ findings }) => findings).sort((a, b) => (a.tick ?? 0) - (b.tick ?? 0));
  const all = [...readCode(cartridge), ...played];
  const identities = all.map(identityOf);
  return {
    findings: all.filter((_, index) => identities.indexOf(identities[index]!) === index),
    ticks: runs.reduce((sum, { ticks }) => sum + ticks, 0),
  };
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
