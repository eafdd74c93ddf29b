import { ROUTES, type Route } from './routes.ts';

/** Fired on `window` by `navigate`. */
export const NAVIGATED = 'rt-navigated';

export interface Match {
  readonly route: Route;
  readonly params: Readonly<Record<string, string>>;
}

/** Goes to another address of the viewer without loading the document again. A plain link does the same. */
export function navigate(url: string, { replace = false } = {}): void {
  const isHere = new URL(url, location.href).href === location.href;
  history[replace || isHere ? 'replaceState' : 'pushState'](null, '', url);
  dispatchEvent(new Event(NAVIGATED));
}

export function matchRoute(pathname: string): Match | undefined {
  for (const route of ROUTES) {
    const found = new RegExp(`^${route.path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}/?$`).exec(pathname);
    if (!found) continue;
    try {
      const params = Object.entries(found.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
      return { route, params: Object.fromEntries(params) };
    } catch {
      return undefined;
    }
  }
  return undefined;
}

/** Turns a plain click on a link to a page of the viewer into `navigate`. */
export function followLink(event: MouseEvent): void {
  if (event.defaultPrevented || event.button !== 0) return;
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
  if (!link || link.target || link.hasAttribute('download') || link.origin !== location.origin) return;
  if (!matchRoute(link.pathname)) return;
  event.preventDefault();
  navigate(link.href);
}
