export interface Route {
  /** Each `:name` reaches the page as `params.name`. */
  readonly path: string;
  /** The page's element, which `load` defines. It extends `Page`. */
  readonly tag: string;
  load(): Promise<unknown>;
  /** Shown without the header, as in a frame on another site. */
  readonly bare?: boolean;
}

export const ROUTES: readonly Route[] = [
  { path: '/', tag: 'rt-home-page', load: () => import('../home/home-page.ts') },
  { path: '/play/:game', tag: 'rt-play-page', load: () => import('../play/play-page.ts') },
  { path: '/library', tag: 'rt-library-page', load: () => import('../library/library-page.ts') },
  { path: '/leaderboard/:game', tag: 'rt-leaderboard-page', load: () => import('../library/leaderboard-page.ts') },
  { path: '/settings', tag: 'rt-settings-page', load: () => import('./settings-page.ts') },
  { path: '/r/:id', tag: 'rt-watch-page', load: () => import('../watch/watch-page.ts') },
  { path: '/embed/:id', tag: 'rt-embed-page', load: () => import('../watch/embed-page.ts'), bare: true },
  { path: '/diff/:a/:b', tag: 'rt-compare-page', load: () => import('../compare/compare-page.ts') },
  { path: '/impact/:id', tag: 'rt-impact-page', load: () => import('../impact/impact-page.ts') },
];
