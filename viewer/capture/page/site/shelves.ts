import { nativeOf } from '../patch.ts';
import { type Shelf, type Shelves, splitCookie } from '../storage.ts';
import { allowed } from './unpatched.ts';

/** The recorder keeps its owner's secret under such a name, which the game must not read into a log. */
const OWN_KEY = /^retick\./;

/** The site's real storage. Call it before that is patched. */
export function siteShelves(): Shelves {
  const cookie = nativeOf(Document.prototype, 'cookie');
  const cookies = (): Map<string, string> =>
    new Map((allowed<string>(() => cookie.get.call(document)) ?? '').split('; ').filter(Boolean).map(splitCookie));
  return {
    local: shelfOver(allowed(() => localStorage)),
    session: shelfOver(allowed(() => sessionStorage)),
    cookies: {
      keys: () => [...cookies().keys()],
      get: (key) => cookies().get(key) ?? null,
      set: (_, __, line) => cookie.set.call(document, line),
    },
  };
}

function shelfOver(storage: Storage | undefined): Shelf {
  return {
    keys: () => Object.keys(storage ?? {}).filter((key) => !OWN_KEY.test(key)),
    get: (key) => (OWN_KEY.test(key) ? null : (storage?.getItem(key) ?? null)),
    set: (key, value) => (value === null ? storage?.removeItem(key) : storage?.setItem(key, value)),
  };
}
