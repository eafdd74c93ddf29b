import { Session } from 'node:inspector';
import { locateError } from '../cartridges/load.ts';

const PATIENCE_MILLISECONDS = 3000;
const ASK_FOR_STACK = { id: 1, method: 'Runtime.evaluate', params: { expression: 'new Error().stack' } };

/**
 * Where in the author's files a stuck thread is. The inspector interrupts the thread to evaluate an
 * expression, so an error made there carries the stack of the loop.
 */
export async function findBusyPlace(threadId: number): Promise<string | undefined> {
  const session = new Session();
  session.connect();
  const stack = await new Promise<unknown>((resolve) => {
    setTimeout(resolve, PATIENCE_MILLISECONDS).unref();
    session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
      if (workerInfo.title.startsWith(`[worker ${threadId}]`))
        session.post('NodeWorker.sendMessageToWorker', { sessionId, message: JSON.stringify(ASK_FOR_STACK) });
    });
    session.on('NodeWorker.receivedMessageFromWorker', ({ params }) =>
      resolve(JSON.parse(params.message).result?.result?.value),
    );
    session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  });
  session.disconnect();
  return locateError(Object.assign(new Error(), { stack: String(stack) }));
}
