import { RetickError } from '../../engine/base/index.ts';
import type { Bundle, Game, HostModules } from '../../engine/game/index.ts';
import { openRules, USUAL_MODULES } from '../../engine/game/index.ts';
import { capturedPath } from '../../server/protocol/captured.ts';
import type { CartridgeInfo } from '../../server/protocol/types.ts';

/** Where a cartridge's two modules are. Any address that `import()` takes will do, `data:` included. */
export interface CartridgeUrls {
  readonly rules: string;
  readonly view: string | null;
  /** A captured game has this in place of the two modules. */
  readonly captured?: CapturedSource | undefined;
}

export interface CapturedSource {
  /** The game's folder. */
  readonly url: string;
  /** The page with all its files, in an exported file. */
  readonly html?: string;
  readonly title?: string | undefined;
}

export function cartridgeUrls({ hash, hasView, draft, captured }: CartridgeInfo, title?: string): CartridgeUrls {
  if (captured) return { rules: hash, view: null, captured: { url: capturedPath(hash, 'replay'), title } };
  const folder = `${location.origin}/api/cartridges/${encodeURIComponent(hash)}`;
  return { rules: `${folder}/rules.js`, view: hasView ? `${folder}/view.js${draft ? `?draft=${draft}` : ''}` : null };
}

/** For modules in base64. A page opened from a disk can import no file, but it can import a `data:` address. */
export function moduleUrls({ rules, view }: CartridgeUrls): CartridgeUrls {
  const prefix = 'data:text/javascript;base64,';
  return { rules: prefix + rules, view: view && prefix + view };
}

const failures = new Map<string, number>();

/** Fetches a bundle, and the host modules that it imports. */
export async function importBundle(url: string): Promise<{ bundle: Bundle; modules: HostModules }> {
  // A browser remembers a failed import for as long as the page lives, so a retry needs another address.
  const attempt = failures.get(url) ?? 0;
  try {
    const bundle: Bundle = (await import(/* @vite-ignore */ attempt === 0 ? url : `${url}#${attempt}`)).default;
    const namesImmer = /["'`]immer["'`]/.test(String(bundle));
    return { bundle, modules: namesImmer ? { ...USUAL_MODULES, immer: await import('immer') } : USUAL_MODULES };
  } catch (cause) {
    failures.set(url, attempt + 1);
    throw new RetickError('missing_cartridge', 'The game could not be loaded. Check the connection.', { cause });
  }
}

/** Loads a cartridge's rules into this thread, ready to run. */
export async function loadRules(url: string): Promise<Game> {
  return readyRules(await importBundle(url));
}

/** A fresh copy of the rules. Without resources it is ready before the page handles another event. */
export async function readyRules({ bundle, modules }: Awaited<ReturnType<typeof importBundle>>): Promise<Game> {
  const game = openRules(bundle, 'The game', modules);
  return game.resources ? (await import('./resources.ts')).prepare(game) : game;
}
