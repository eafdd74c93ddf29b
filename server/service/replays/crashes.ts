import { RetickError } from '../../../engine/base/index.ts';
import { type Cartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { StoppedError, type TaskRunner } from '../../pool/pool.ts';
import { type Crash, type Thrown, thrownByStop } from '../../tools/crashes/crash.ts';
import { locateTask, reportedTask } from '../../tools/crashes/tasks.ts';
import type { Store } from '../store/store.ts';
import type { PlayInput } from './play-tasks.ts';
import { READING } from './read-tasks.ts';

/** Gives each its place in the author's files, and its group. */
export async function locate(
  { views }: Store,
  pool: TaskRunner,
  cartridge: Cartridge,
  thrown: readonly Thrown[],
): Promise<Crash[]> {
  if (thrown.length === 0) return [];
  const id = thrown.find(({ view }) => view !== undefined)?.view;
  const view = id === undefined ? undefined : await views.get(cartridge.hash, id);
  return pool.run(locateTask, { cartridge: { ...cartridge, view: null }, view, thrown }, READING).catch(none);
}

/** What is known of a run that was not played to its end: what its file reports, and why it was stopped if it was. */
export async function thrownWithoutVerdict(
  pool: TaskRunner,
  { cartridge, file }: PlayInput,
  error?: unknown,
): Promise<Thrown[]> {
  const reported = await pool.run(reportedTask, file, READING).catch(none);
  if (!(error instanceof StoppedError)) return reported;
  return [thrownByStop(isCapturedCartridge(cartridge) ? 'page' : 'rules', error), ...reported];
}

/** A crash that cannot be read must not cost its run the verdict. */
function none(error: unknown): [] {
  if (error instanceof RetickError) return [];
  throw error;
}
