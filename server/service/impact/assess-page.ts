import { comparePages } from '../../headless/compare.ts';
import type { TaskContext } from '../../pool/task.ts';
import { READING, readFileTask } from '../replays/read-tasks.ts';
import type { AssessInput } from './assess.ts';
import { type Assessment, changed, crashed, IDENTICAL, skipped } from './assessment.ts';

/** Classes what a captured game's new files do to one replay. An uncaught error that is new counts as a crash. */
export async function assessPage(
  { before, after, file, ignore }: AssessInput,
  context: TaskContext,
): Promise<Assessment> {
  const log = await context.pool.run(readFileTask, file, READING);
  const { a, b, difference } = await comparePages(
    context,
    { cartridge: before, log },
    { cartridge: after, log },
    { ignore },
  );
  if (a.desync) return skipped('It does not match its checkpoints on the cartridge that the store has.');
  const known = new Set(a.events.filter(({ type }) => type === 'error').map(({ message }) => message));
  const error = b.events.find(({ type, message }) => type === 'error' && !known.has(message));
  if (error) {
    const { tick } = error;
    const cause = String(error.message);
    const message = error.file ? `${cause} (${error.file}:${error.line})` : cause;
    return crashed({ tick, onsetTick: Math.min(tick, difference?.tick ?? tick), cause, message, states: [] });
  }
  if (!difference) return IDENTICAL;
  const change = difference.changes[0]!;
  // A page has no machines, so its replays are grouped by the line that drew differently.
  return changed(difference.kind, { tick: difference.tick, change, states: change.place ? [change.place] : [] });
}
