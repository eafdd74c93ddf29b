import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { RetickError } from '../../../engine/base/index.ts';
import { bundle } from '../../cartridges/bundle.ts';
import { type Pool, StoppedError, withPool } from '../../pool/pool.ts';
import { JOB_MEMORY_MEGABYTES } from '../jobs/job.ts';
import type { Store } from '../store/store.ts';
import { type CodeProbe, probeId } from './probe.ts';

type Outline = Pick<CodeProbe, 'game' | 'every'>;

/** Bundles a probe's file as a game's rules are bundled. One that the store does not know is loaded, to check it. */
export async function buildProbe(store: Store, file: string): Promise<CodeProbe> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new RetickError('bad_usage', `There is no file ${file}. A probe is a JavaScript or TypeScript file.`);
  const { code, sourceMap } = await bundle(file, resolve(file), 'rules');
  const built = { id: probeId('code', code), code, sourceMap };
  const known = await store.probes.get(built.id);
  const { game, every }: Outline = known ? JSON.parse(known.definition) : await outlineOf(built, file);
  return { kind: 'code', game, every, ...built };
}

async function outlineOf(built: Pick<CodeProbe, 'id' | 'code' | 'sourceMap'>, file: string): Promise<Outline> {
  const outline = async (pool: Pool): Promise<Outline> =>
    pool.run((await import('./sampler.ts')).outlineProbeTask, { ...built, name: file }, { game: file });
  // With a job's memory, the process goes on to play the replays.
  return withPool(outline, { memoryMegabytes: JOB_MEMORY_MEGABYTES }).catch((error) => {
    throw error instanceof StoppedError ? new RetickError('bad_usage', error.message) : error;
  });
}
