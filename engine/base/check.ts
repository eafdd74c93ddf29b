import { isPlain, type Tree } from './json.ts';
import { appendPath } from './path.ts';

export type StateFaultKind = 'shared_object' | 'frozen_object' | 'lossy_value';

/** The state is not a tree of plain values, so `step`, `advance` and a restored keyframe would part ways. */
export class StateFault extends Error {
  override name = 'StateFault';
  readonly kind: StateFaultKind;
  readonly path: string;

  constructor(kind: StateFaultKind, path: string, message: string) {
    super(message);
    this.kind = kind;
    this.path = path;
  }
}

/** Says whether a frozen object may stand in the tree. */
type AllowFrozen = (value: object) => boolean;

/**
 * Throws a `StateFault` unless `root` is a tree of values that survive JSON, and returns its objects.
 * The first walk builds no paths, because it runs at every checkpoint; a second one explains a failure.
 */
export function checkTree(root: unknown, name: string, allowFrozen: AllowFrozen = () => false): Set<object> {
  const objects = new Set<object>();
  if (!isSound(root, objects, allowFrozen)) explain(root, name, new Map(), allowFrozen);
  return objects;
}

/** Like `checkTree` for a value that is about to be copied, where frozen objects do no harm. */
export function checkCopyable(root: unknown, name: string): void {
  if (!isSound(root, new Set(), () => true)) explain(root, name, new Map(), undefined);
}

function isSound(value: unknown, objects: Set<object>, allowFrozen: AllowFrozen): boolean {
  if (typeof value !== 'object' || value === null) return isSoundLeaf(value);
  if (!admit(value, objects, allowFrozen)) return false;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (!isSound(value[index], objects, allowFrozen)) return false;
    }
    return true;
  }
  for (const key in value) {
    const field = (value as Tree)[key];
    if (typeof field === 'number' ? !Number.isFinite(field) : !isSound(field, objects, allowFrozen)) return false;
  }
  return true;
}

/** Notes an object, and says whether it may stand in the tree, leaving aside what it holds. */
export function admit(value: object, objects: Set<object>, allowFrozen?: AllowFrozen): boolean {
  const known = objects.size;
  if (objects.add(value).size === known) return false;
  if (!Object.isExtensible(value) && !allowFrozen?.(value)) return false;
  return Array.isArray(value) || isPlain(value);
}

export function isSoundLeaf(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value);
}

function explain(value: unknown, path: string, paths: Map<object, string>, allowFrozen: AllowFrozen | undefined): void {
  if (typeof value !== 'object' || value === null) {
    if (!isSoundLeaf(value)) throw lossy(path, ...describeLeaf(value));
    return;
  }
  if (!Array.isArray(value) && !isPlain(value)) {
    throw lossy(path, `a ${value.constructor?.name || 'class instance'}`, 'Use plain objects and arrays.');
  }
  const frozen = !Object.isExtensible(value);
  if (frozen && allowFrozen?.(value) === false) {
    const message = `${path} is an object of a frozen table or a module constant. Store copy(value) instead.`;
    throw new StateFault('frozen_object', path, message);
  }
  const firstPath = paths.get(value);
  if (firstPath !== undefined) {
    if (frozen && !allowFrozen) return;
    const message = `${path} and ${firstPath} are one object. Store copy(value), or refer to it by id.`;
    throw new StateFault('shared_object', path, message);
  }
  paths.set(value, path);
  const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [step, child] of entries) explain(child, appendPath(path, step), paths, allowFrozen);
}

function describeLeaf(value: unknown): [what: string, cure: string] {
  if (value === undefined) return ['undefined', 'Store null, or delete the key.'];
  if (typeof value === 'number')
    return [String(value), 'Store a finite number; look for a division by zero or a missing field.'];
  return [`a ${typeof value}`, 'Store a number, a string or a plain object.'];
}

function lossy(path: string, what: string, cure: string): StateFault {
  return new StateFault('lossy_value', path, `${path} is ${what}, which JSON would lose. ${cure}`);
}
