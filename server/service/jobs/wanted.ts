const ASK_MILLISECONDS = 500;

/**
 * Does some work, and aborts its signal once `isWanted` says no. It then gives undefined. Asking the store is what
 * notices a change made on another machine. If the question fails, the work goes on.
 */
export async function whileWanted<Result>(
  isWanted: () => Promise<boolean>,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const stop = new AbortController();
  let isAsking = false;
  const timer = setInterval(async () => {
    if (isAsking) return;
    isAsking = true;
    if (!(await isWanted().catch(() => true))) stop.abort();
    isAsking = false;
  }, ASK_MILLISECONDS);
  try {
    return await work(stop.signal);
  } catch (error) {
    if (stop.signal.aborted) return undefined;
    throw error;
  } finally {
    clearInterval(timer);
  }
}
