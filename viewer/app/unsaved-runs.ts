import type { SessionRecord } from '../client/outbox.ts';
import { uploads } from '../client/uploads.ts';
import { toast } from '../ui/toast.ts';
import { matchRoute } from './router.ts';

export function sendUnsavedRuns(): Promise<void> {
  uploads.addEventListener('refused', (event) => announceRefusal((event as CustomEvent<SessionRecord>).detail));
  return uploads.catchUp();
}

/** Lets the library show the waiting runs after the server has gone, in this tab and in a new one. */
export async function keepLibraryAtHand(): Promise<void> {
  try {
    await matchRoute('/library')!.route.load();
    await navigator.serviceWorker.register('/library-worker.js', { scope: '/library' });
  } catch {
    // Browsers allow service workers only over HTTPS and on localhost, and a policy may refuse them.
  }
}

function announceRefusal({ gameTitle }: SessionRecord): void {
  if (location.pathname === '/library') return;
  toast(`The server would not take an earlier run of ${gameTitle}. Download it from the library.`, 'warning');
}
