/** Fired on `window` by `navigate`. */
export const NAVIGATED = 'rt-navigated';

/** Goes to another address of the viewer without loading the document again. A plain link does the same. */
export function navigate(url: string, { replace = false } = {}): void {
  const isHere = new URL(url, location.href).href === location.href;
  history[replace || isHere ? 'replaceState' : 'pushState'](null, '', url);
  dispatchEvent(new Event(NAVIGATED));
}
