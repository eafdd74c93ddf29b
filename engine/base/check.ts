import { findHiddenKey, findLockedKey } from './hidden-keys.ts';
import type { Tree } from './json.ts';
import { DICTIONARY, isObject, type Key, type Kind, kindOf, type Numbers } from './kinds.ts';
import { appendPath, stepOf } from './path.ts';

export type StateFaultKind = 'shared_object' | 'frozen_object' | 'lossy_value';

/** The state holds something that a copy of it would not, so a restored keyframe could go another way. */
export class StateFault extends Error {
  override name = 'StateFault';
  readonly kind: StateFaultKind;
  readonly path: string;
  /** What stands at the path, if it is refused only because it is not JSON. */
  readonly valueKind: Kind | undefined;

  constructor(kind: StateFaultKind, path: string, message: string, valueKind?: Kind) {
    super(message);
    this.kind = kind;
    this.path = path;
    this.valueKind = valueKind;
  }
}

/** Left empty, these are the rules for a world. */
export interface CheckRules {
  /** Only JSON's own kinds of value pass. */
  readonly isJson?: boolean;
  /** Engine 1's check: it sees no hidden key and no getter, and has no limit of depth. */
  readonly isBlind?: boolean;
  /** Only a copy is kept, and no rule edits it. So shared and frozen objects and getters do no harm. */
  readonly isMessage?: boolean;
  /** A field that is undefined counts as left out. */
  readonly allowsUndefined?: boolean;
  /** NaN and the infinities pass. */
  readonly allowsAnyNumber?: boolean;
  /** Says whether a frozen object may stand in the tree. */
  allowsFrozen?(value: object): boolean;
  /** A frozen object may also stand at two paths, as in a value that is about to be copied. */
  readonly allowsFrozenTwice?: boolean;
}

export const BLIND_JSON: CheckRules = { isJson: true, isBlind: true };

/** For what a replay or the store keeps as JSON: a setup, a command's arguments and an outcome. */
export const STORED: CheckRules = { isJson: true, isMessage: true, allowsUndefined: true };

/** Every JavaScript runtime has the stack to walk this deep. */
export const MAX_DEPTH = 1000;
const MAX_NAMED_STEPS = 40;

/** Throws a `StateFault` unless a copy of `root` would be just like it. Returns the objects that it holds. */
export function checkTree(root: unknown, name: string, rules: CheckRules): Set<object> {
  const { isJson, isBlind, isMessage, allowsUndefined } = rules;
  const objects = new Set<object>();
  const keys: Key[] = [];
  /** An object that was met twice. The walk starts again to find its first path. */
  let shared: { readonly object: object; readonly path: string } | undefined;

  const pathAt = (depth: number): string =>
    keys.slice(0, Math.min(depth, MAX_NAMED_STEPS)).map(stepOf).reduce<string>(appendPath, name);
  const refuse = (depth: number, why: string, kind: StateFaultKind = 'lossy_value', valueKind?: Kind): never => {
    throw new StateFault(kind, pathAt(depth), `${pathAt(depth)} ${why}`, valueKind);
  };
  const lose = (depth: number, what: string, cure: string, valueKind?: Kind): never =>
    refuse(
      depth,
      `is ${what}, which ${isJson ? 'JSON would lose' : 'a saved state cannot hold'}. ${cure}`,
      'lossy_value',
      valueKind,
    );

  /** False for an object that has been checked already. */
  const admitOnce = (object: object, depth: number, isFrozen: boolean): boolean => {
    if (object === shared?.object) {
      const message = `${shared.path} and ${pathAt(depth)} are one object. Store copy(value), or refer to it by id.`;
      throw new StateFault('shared_object', shared.path, message);
    }
    const known = objects.size;
    if (objects.add(object).size > known) return true;
    if (!(isFrozen && rules.allowsFrozenTwice)) {
      shared = { object, path: pathAt(depth) };
      objects.clear();
      visit(root, 0);
    }
    return false;
  };

  const visit = (value: unknown, depth: number): void => {
    if (!isObject(value)) {
      if (!isSoundLeaf(value) && !(rules.allowsAnyNumber && typeof value === 'number'))
        lose(depth, ...describeLeaf(value));
      return;
    }
    const isList = Array.isArray(value);
    const isOrdinary = Object.getPrototypeOf(value) === (isList ? Array : Object).prototype || (isList && isBlind);
    const kind = isOrdinary ? undefined : kindOf(value);
    if (!isOrdinary && (!kind || (isJson && kind !== DICTIONARY)))
      lose(depth, `a ${value.constructor?.name || 'class instance'}`, 'Use plain objects and arrays.', kind);
    if (depth > MAX_DEPTH && !isBlind) refuse(depth, `and on: this is nested more than ${MAX_DEPTH} deep.`);
    const isFrozen = !Object.isExtensible(value);
    if (!isMessage) {
      if (isFrozen && !rules.allowsFrozen?.(value))
        refuse(
          depth,
          'is an object of a frozen table or a module constant. Store copy(value) instead.',
          'frozen_object',
        );
      if (!admitOnce(value, depth, isFrozen)) return;
    }
    if (isList) {
      for (let index = 0; index < value.length; index++) visitChild(index, value[index], depth);
    } else if (!kind || kind === DICTIONARY) {
      for (const key in value) {
        const field = (value as Tree)[key];
        if (!Number.isFinite(field) && !(allowsUndefined && field === undefined)) visitChild(key, field, depth);
      }
    } else visitOther(value, kind, depth, isFrozen);
    if (isBlind) return;
    const hidden = findHiddenKey(value, kind);
    if (hidden !== undefined)
      refuse(depth, `has the key ${String(hidden)}, which a copy would lose. Store it as a field of a plain object.`);
    const locked = isMessage ? undefined : findLockedKey(value, kind, isFrozen);
    if (locked === undefined) return;
    keys[depth] = locked;
    lose(depth + 1, 'a getter or a locked field', 'Store a plain value.');
  };

  const visitOther = (value: object, kind: Kind, depth: number, isFrozen: boolean): void => {
    if (kind.holds === 'numbers') {
      const { buffer, byteLength } = value as Numbers;
      if (!(buffer instanceof ArrayBuffer) || buffer.byteLength !== byteLength || (buffer as unknown as Tree).resizable)
        lose(depth, 'a view of a wider buffer', 'Store its slice().');
      admitOnce(buffer, depth, isFrozen);
      return;
    }
    for (const [key, child] of kind.entries(value)) {
      if (!isSoundLeaf(key)) refuse(depth, 'has a key that is no text or finite number. Use an id as the key.');
      visitChild(key, child, depth);
    }
  };

  const visitChild = (key: Key, child: unknown, depth: number): void => {
    keys[depth] = key;
    visit(child, depth + 1);
  };

  visit(root, 0);
  return objects;
}

export function isSoundLeaf(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value);
}

function describeLeaf(value: unknown): [what: string, cure: string] {
  if (value === undefined) return ['undefined', 'Store null, or delete the key.'];
  if (typeof value === 'number')
    return [String(value), 'Store a finite number; look for a division by zero or a missing field.'];
  return [`a ${typeof value}`, 'Store a number, a string or a plain object.'];
}
