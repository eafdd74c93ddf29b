// Replaces members of the browser's own objects. Names come in lists with spaces between, and absent ones are skipped.

// biome-ignore lint/suspicious/noExplicitAny: one wrapper stands in for many members, each of a different type
export type Loose = any;
export type Native = (this: Loose, ...args: Loose[]) => Loose;
/** An object, or the names of classes whose prototypes are meant. */
type Owners = object | string | null | undefined;
type Part = 'value' | 'get' | 'set';

export const globals: Loose = window;

export function words(list: string): string[] {
  return list.split(' ');
}

/** The prototypes of those classes which this browser has. */
export function prototypesOf(names: readonly string[]): object[] {
  return names.flatMap((name) => globals[name]?.prototype ?? []);
}

/** The parts of a member that the object has itself, as the browser made them if nothing has patched it yet. */
export function nativeOf(owner: object, name: string): Loose {
  return Object.getOwnPropertyDescriptor(owner, name);
}

function change(
  owners: Owners,
  names: string,
  part: Part,
  make: (native: Native, name: string) => Native | undefined,
): void {
  for (const owner of typeof owners === 'string' ? prototypesOf(words(owners)) : [owners]) {
    for (const name of words(names)) {
      const native = owner && nativeOf(owner, name)?.[part];
      const made = typeof native === 'function' && make(native, name);
      if (made) Object.defineProperty(owner, name, { [part]: made });
    }
  }
}

/** What stands in for a member. `real` calls the browser's own, with the same arguments unless it is given others. */
type StandIn = (self: Loose, real: (args?: Loose[]) => Loose, args: Loose[], name: string) => Loose;

function replacing(part: Part): (owners: Owners, names: string, standIn: StandIn) => void {
  return (owners, names, standIn) =>
    change(
      owners,
      names,
      part,
      (native, name) =>
        function (...args) {
          return standIn(this, (given = args) => native.apply(this, given), args, name);
        },
    );
}

export const onCall = replacing('value');
export const onGet = replacing('get');
export const onSet = replacing('set');

/** For what is called thousands of times a frame, where `onCall` would make a function each time. */
export function wrapHot(owners: Owners, names: string, make: (native: Native) => Native): void {
  change(owners, names, 'value', make);
}

/** Gives what stands in for a method or a setter, or nothing to leave it. A setter's name ends in `=`. */
export type Wrapper = (name: string, native: Native) => Native | undefined;

const wrappersOf = perObject(() => new Set<Wrapper>());

/** Wraps all of a prototype's methods and setters, once for each wrapper. */
export function wrapMembers(prototype: object, wrap: Wrapper): void {
  // A plain object stands in for a WebGL extension that this machine lacks.
  if (wrappersOf(prototype).has(wrap) || prototype === Object.prototype) return;
  wrappersOf(prototype).add(wrap);
  const names = Object.keys(prototype).join(' ');
  change(prototype, names, 'value', (native, name) => wrap(name, native));
  change(prototype, names, 'set', (native, name) => wrap(`${name}=`, native));
}

export function onNew(
  names: string,
  standIn: (args: Loose[], real: (args?: Loose[]) => Loose, name: string) => Loose,
): void {
  for (const name of words(names)) {
    globals[name] &&= new Proxy(globals[name], {
      construct: (native, args, heir) =>
        Object.setPrototypeOf(
          standIn(args, (given = args) => new native(...given), name),
          heir.prototype,
        ),
    });
  }
}

/** `onGet` for one object. It has the property from now on even if this browser lacks it, as the player's may not. */
export function onRead(owner: Loose, names: string, standIn: (real: () => Loose, name: string) => unknown): void {
  for (const name of owner ? words(names) : []) {
    let found: Loose;
    for (let at = owner; at && !found; at = Object.getPrototypeOf(at)) found = nativeOf(at, name);
    const { get, set, value } = found ?? {};
    Object.defineProperty(owner, name, {
      configurable: true,
      enumerable: true,
      get: () => standIn(() => (get ? get.call(owner) : value), name),
      set: set ?? ((given) => get || define(owner, { [name]: given })),
    });
  }
}

/** Gives an object values of its own, over those of its class. */
export function define<Target extends object>(target: Target, values: object): Target {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(target, name, { value, configurable: true, enumerable: true, writable: true });
  }
  return target;
}

/** Makes one value for each key, when it is first asked for. */
export function perObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key)!;
  };
}
