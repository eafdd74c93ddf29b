export type Native = (this: object, ...args: unknown[]) => unknown;

/** Gives what stands in for a method or a setter, or nothing to leave it. A setter's name ends in `=`. */
export type Wrapper = (name: string, native: Native) => Native | undefined;

const wrapped = new WeakMap<object, Set<Wrapper>>();

/** The prototypes of those classes which this browser has. */
export function prototypesOf(names: readonly string[]): object[] {
  return names.flatMap((name) => Reflect.get(globalThis, name)?.prototype ?? []);
}

/** Wraps a prototype's methods and setters, once for each wrapper. */
export function wrapMembers(prototype: object, wrap: Wrapper): void {
  const wrappers = wrapped.get(prototype) ?? new Set();
  // A plain object stands in for a WebGL extension that this machine lacks.
  if (wrappers.has(wrap) || prototype === Object.prototype) return;
  wrapped.set(prototype, wrappers.add(wrap));
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (name === 'constructor') continue;
    const value = typeof member.value === 'function' && wrap(name, member.value);
    const set = member.set && wrap(`${name}=`, member.set);
    if (value) Object.defineProperty(prototype, name, { value });
    if (set) Object.defineProperty(prototype, name, { set });
  }
}
