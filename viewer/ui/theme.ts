import { readPreference, writePreference } from '../client/preferences.ts';

export type Theme = 'system' | 'light' | 'dark';

/** Fired on `window` after the colours change, for whatever paints them on a canvas. */
export const THEME_CHANGED = 'rt-theme-changed';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export function chosenTheme(): Theme {
  const theme = readPreference('theme');
  return theme === 'light' || theme === 'dark' ? theme : 'system';
}

export function chooseTheme(theme: Theme): void {
  writePreference('theme', theme === 'system' ? undefined : theme);
  applyTheme();
}

/** Sets the page's colours, and keeps them in step with the system's from then on. */
export function applyTheme(): void {
  const theme = chosenTheme();
  const isDark = theme === 'system' ? systemIsDark.matches : theme === 'dark';
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  systemIsDark.addEventListener('change', applyTheme);
  dispatchEvent(new Event(THEME_CHANGED));
}
