/** Keeps values in memory when the browser refuses storage, as it may in an iframe or a page opened from disk. */
const unsaved = new Map<string, string | undefined>();

export function readPreference(name: string): string | undefined {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return localStorage.getItem(`retick.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined removes the value. */
export function writePreference(name: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`retick.${name}`);
    else localStorage.setItem(`retick.${name}`, value);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
