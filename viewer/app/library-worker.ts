// A service worker for `/library` alone. While the server is away it serves the page from a cache, so that a player
// can still see and download the runs that wait in the browser. While the server answers, it changes nothing.

/** The page's scripts and styles. The build fills them in, so each new build replaces this worker and its cache. */
declare const LIBRARY_FILES: readonly string[];

/** The part of a worker's events that is used here. TypeScript cannot load their types beside a page's. */
interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const CACHE = 'retick-library';
const PAGE = '/library';
const files = LIBRARY_FILES;
const worker = self as unknown as { registration: ServiceWorkerRegistration; skipWaiting(): Promise<void> };

addEventListener('install', (event) => (event as WorkerEvent).waitUntil(fillCache()));

addEventListener('fetch', (event) => {
  const { request } = event as WorkerEvent;
  const { pathname } = new URL(request.url);
  if (request.mode === 'navigate') (event as WorkerEvent).respondWith(fetchOrCached(request, PAGE));
  else if (files.includes(pathname)) (event as WorkerEvent).respondWith(fetchOrCached(request, pathname));
});

async function fillCache(): Promise<void> {
  const cache = await caches.open(CACHE);
  const paths = [PAGE, ...files];
  await cache.addAll(paths);
  for (const old of await cache.keys()) if (!paths.includes(new URL(old.url).pathname)) await cache.delete(old);
  // Its fetches go to the server first, so it is safe to take over from the worker of an older build.
  await worker.skipWaiting();
}

async function fetchOrCached(request: Request, path: string): Promise<Response> {
  const response = await fetch(request).catch(() => Response.error());
  // Not every browser asks for a proxy's login on a worker's behalf. So the worker leaves, until the next play.
  if (response.status === 401 && request.mode === 'navigate' && (await worker.registration.unregister()))
    return Response.redirect(request.url);
  // A proxy answers 502 or 503 for a server that is down.
  const isAway = response.type === 'error' || response.status >= 500;
  return (isAway && (await caches.match(path, { ignoreVary: true }))) || response;
}
