// Replaces members of the browser's own objects. Names come in lists with spaces between, and absent ones are skipped.

// biome-ignore lint/suspicious/noExplicitAny: one wrapper stands in for many members, each of a different type.
export type Any = any;
export type Method = (this: Any, ...args: Any[]) => Any;
/** An object, or the names of classes whose prototypes are meant. */
type Owners = object | string | undefined;

const addListener = EventTarget.prototype.addEventListener;
export const globals: Any = window;

export function words(list: string): string[] {
  return list.split(' ');
}

function change(owners: Owners, names: string, part: 'value' | 'get' | 'set', make: Method): void {
  for (const owner of typeof owners === 'string' ? words(owners).map((name) => globals[name]?.prototype) : [owners]) {
    for (const name of words(names)) {
      const native = owner && Object.getOwnPropertyDescriptor(owner, name)?.[part];
      if (native) Object.defineProperty(owner, name, { [part]: make(native, name) });
    }
  }
}

/** What stands in for a member. `real` calls the browser's own, with the same arguments unless it is given others. */
export type StandIn = (self: Any, real: (args?: Any[]) => Any, args: Any[], name: string) => Any;

function replacing(part: 'value' | 'get' | 'set'): (owners: Owners, names: string, standIn: StandIn) => void {
  return (owners, names, standIn) =>
    change(
      owners,
      names,
      part,
      (native: Method, name: string) =>
        function (this: unknown, ...args: unknown[]) {
          return standIn(this, (given = args) => native.apply(this, given), args, name);
        },
    );
}

export const onCall = replacing('value');
export const onGet = replacing('get');
export const onSet = replacing('set');

/** For what is called thousands of times a frame, where `onCall` would make a function each time. */
export function wrapHot(owners: Owners, names: string, make: (native: Method) => Method): void {
  change(owners, names, 'value', make);
}

export function onNew(names: string, standIn: (args: Any[], real: (args?: Any[]) => Any, name: string) => Any): void {
  for (const name of words(names)) {
    globals[name] &&= new Proxy(globals[name], {
      construct: (native, args, heir) => standIn(args, (given = args) => Reflect.construct(native, given, heir), name),
    });
  }
}

/** Gives an object values of its own, over those of its class. */
export function fix<Target extends object>(target: Target, values: object): Target {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
  }
  return target;
}

export function fire(target: EventTarget, types: string, fields: object = {}, bubbles = false): void {
  for (const type of words(types)) target.dispatchEvent(fix(new Event(type, { bubbles }), fields));
}

/** Keeps the browser's own events from the game, since they come at other times in a replay. */
export function intercept(
  target: EventTarget,
  types: string,
  listener?: (event: Any) => void,
  isMeant?: (event: Any) => boolean,
): void {
  const hold = (event: Event): void => {
    if (!event.isTrusted || isMeant?.(event) === false) return;
    event.stopImmediatePropagation();
    listener?.(event);
  };
  for (const type of words(types)) addListener.call(target, type, hold, true);
}

/** Makes one value for each key, when it is first asked for. */
export function perObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key)!;
  };
}
