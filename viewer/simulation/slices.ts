/** A seek waits at most about this long behind background work. */
const SLICE_MILLISECONDS = 4;

/** Pauses so that waiting messages are handled. A timer would add a minimum delay, and slow down in a hidden tab. */
function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Calls `work` until it returns false, with pauses for other requests. Keep each call well under a millisecond. */
export async function inSlices(work: () => boolean, afterSlice?: () => void): Promise<void> {
  for (;;) {
    await breathe();
    const until = performance.now() + SLICE_MILLISECONDS;
    do if (!work()) return;
    while (performance.now() < until);
    afterSlice?.();
  }
}
