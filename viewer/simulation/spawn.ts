/** The worker as the server serves it. A page that must work offline makes its own from worker.ts. */
export function spawnWorker(): Worker {
  return new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
}
