import { downloadFrom } from '../ui/download.ts';
import { navigate } from '../ui/page.ts';

export interface Route {
  /** Each `:name` reaches the page as `params.name`. */
  readonly path: string;
  /** The page's element, which `load` defines. It extends `Page`. */
  readonly tag: string;
  load(): Promise<unknown>;
  /** Shown without the header, as in a frame on another site. */
  readonly bare?: boolean;
  /** Runs are played on it, which may have to wait for the server. */
  readonly records?: boolean;
}

export const ROUTES: readonly Route[] = [
  { path: '/', tag: 'rt-home-page', load: () => import('../pages/home/home-page.ts') },
  { path: '/play/:game', tag: 'rt-play-page', load: () => import('../pages/play/play-page.ts'), records: true },
  { path: '/room/:id', tag: 'rt-room-page', load: () => import('../pages/play/room/room-page.ts') },
  { path: '/library', tag: 'rt-library-page', load: () => import('../pages/library/library-page.ts') },
  {
    path: '/leaderboard/:game',
    tag: 'rt-leaderboard-page',
    load: () => import('../pages/leaderboard/leaderboard-page.ts'),
  },
  { path: '/insights/:game', tag: 'rt-insights-page', load: () => import('../pages/insights/insights-page.ts') },
  { path: '/settings', tag: 'rt-settings-page', load: () => import('../pages/settings/settings-page.ts') },
  { path: '/r/:id', tag: 'rt-watch-page', load: () => import('../pages/watch/watch-page.ts') },
  { path: '/embed/:id', tag: 'rt-embed-page', load: () => import('../pages/embed/embed-page.ts'), bare: true },
  { path: '/diff/:a/:b', tag: 'rt-compare-page', load: () => import('../pages/compare/compare-page.ts') },
  { path: '/impact/:id', tag: 'rt-impact-page', load: () => import('../pages/impact/impact-page.ts') },
];

export interface Match {
  readonly route: Route;
  readonly params: Readonly<Record<string, string>>;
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

/** Turns a plain click on a link to a page of the viewer into `navigate`, and one on a download into `downloadFrom`. */
export function followLink(event: MouseEvent): void {
  if (event.defaultPrevented || event.button !== 0) return;
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
  if (!link || link.target || link.origin !== location.origin) return;
  const isDownload = link.hasAttribute('download');
  if (!isDownload && !matchRoute(link.pathname)) return;
  event.preventDefault();
  if (isDownload) void downloadFrom(link.pathname + link.search);
  else navigate(link.href);
}
