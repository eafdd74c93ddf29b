import { RetickError } from '../../../engine/base/index.ts';
import { type Cartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { type RunOptions, StoppedError, type TaskRunner } from '../../pool/pool.ts';
import { type Crash, type Thrown, thrownByStop } from '../../tools/crashes/crash.ts';
import { type Rerun, rerunViewTask } from '../../tools/crashes/rerun-tasks.ts';
import { parseStack, scriptNameOf } from '../../tools/crashes/stack.ts';
import { locateTask, reportedTask } from '../../tools/crashes/tasks.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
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
  const onSite = thrown.filter((crash) => crash.kind === 'view' && crash.view === undefined);
  const frames = onSite.flatMap(({ stacks }) => stacks.flatMap(parseStack));
  const site = await views.siteScripts(cartridge.game, frames.map(scriptNameOf));
  return pool.run(locateTask, { cartridge: { ...cartridge, view: null }, view, site, thrown }, READING).catch(none);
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

/** Keeps the error of a 2D view that the server could not draw a preview with. */
export async function notePreviewCrash(
  store: Store,
  pool: TaskRunner,
  row: ReplayRow,
  input: Rerun,
  limits: RunOptions,
): Promise<void> {
  const thrown = (await pool.run(rerunViewTask, input, limits).catch(none)) ?? [];
  // The server has no `document` and the like, which is no fault of the view.
  const own = thrown.filter(({ message }) => !/\bis not defined\b/.test(message));
  for (const crash of await locate(store, pool, input.cartridge, own)) await store.crashes.add(row, crash);
}

/** A crash that cannot be read must not cost its run the verdict. */
function none(error: unknown): [] {
  if (error instanceof RetickError) return [];
  throw error;
}
