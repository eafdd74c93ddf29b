import { toast } from './toast.ts';

/**
 * Waits for code that is loaded on first use, or says that it did not come. A browser remembers a failed import, so
 * only a reload helps.
 *
 * @example (await fetchCode(import('./shortcut-list.ts')))?.showShortcuts(shortcuts);
 */
export function fetchCode<Module>(loading: Promise<Module>): Promise<Module | undefined> {
  return loading.catch(
    () => void toast('That did not work: the server cannot be reached. Reload once it is back.', 'error'),
  );
}
