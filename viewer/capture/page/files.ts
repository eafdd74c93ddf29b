// Tells the game's own files, which a replay fetches again, from all else, which is logged.

/** Where the game's files are. Retick's own frame changes this: see outside/relocate.ts. */
export const files = {
  folder: new URL('.', /^http/.test(location.href) ? location.href : 'http://localhost').href,
  /** The address at which to ask for something that the game named. */
  locate: (address: string): string => address,
  /** Gives the arguments with which a worker can start. */
  workerAt: (...args: [address: string, options?: WorkerOptions]): unknown[] => args,
  isSandboxed: false,
};

export function absolute(address: unknown): string {
  try {
    return new URL(String(address), document.baseURI).href;
  } catch {
    return String(address);
  }
}

export function isMadeHere(address: string): boolean {
  return /^(blob|data):/.test(address);
}

/** A page cannot list its folder, so this goes by the address: a file has an ending, and not that of a program. */
export function isOwn(address: string): boolean {
  if (isMadeHere(address)) return true;
  const url = absolute(files.locate(address));
  const path = url.slice(files.folder.length).split(/[?#]/)[0]!;
  return url.startsWith(files.folder) && /\.\w+$/.test(path) && !/(^|\/)api\/|\.(php|aspx?|jsp|cgi)$/.test(path);
}
