// Both read what a stranger sent, and a bundle can be megabytes of code, so they run in the pool.
import { decodeReplay } from '../../../engine/replay/index.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type Crash, reportedIn, type Thrown } from './crash.ts';
import type { Evidence } from './locate.ts';

export const reportedTask: Task<Uint8Array, Thrown[]> = defineTask(import.meta.url, 'reportedTask', (file) =>
  reportedIn(decodeReplay(file).replay),
);

export const locateTask: Task<Evidence, Crash[]> = defineTask(import.meta.url, 'locateTask', async (evidence) =>
  (await import('./locate.ts')).locateCrashes(evidence),
);
