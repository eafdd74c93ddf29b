// A loop that reads objects of every shape takes ten times as long as one that only ever meets a single shape. So each
// place in a world gets code of its own, written for the keys that are found there.

/** All that stands at one path of a game's worlds, whatever the indexes on the way. */
export interface Place {
  /** Undefined if it has no code for this pair. */
  compare(a: object, b: object, comparer: Comparer): boolean | undefined;
  /** For the children of such a pair. */
  inside(): Place;
}

/** What a place's code calls back. */
export interface Comparer {
  valueCount: number;
  objects(a: unknown, b: unknown, place: Place): boolean;
}

/** Undefined if `a` does not have the shape that it was written for. */
type Compare = (a: object, b: object, comparer: Comparer) => boolean | undefined;

/** An object with more, or a place with more shapes, is a table that goes by ids. */
const [MAX_KEYS, MAX_SHAPES] = [80, 8];
/** For all games together, since a process of the pool compares many. */
const MAX_COMPILED = 5000;
let compilingsLeft = MAX_COMPILED;
/** They are kept, so that the next comparison finds their code already optimised. */
const roots = new Map<string, Place>();

class CompiledPlace implements Place {
  private readonly shapes: Compare[] = [];
  private child: Place | undefined;

  compare(a: object, b: object, comparer: Comparer): boolean | undefined {
    const { shapes } = this;
    for (let index = 0; index < shapes.length; index++) {
      const isSame = shapes[index]!(a, b, comparer);
      if (isSame !== undefined) return isSame;
    }
    const added = compilingsLeft > 0 && shapes.length < MAX_SHAPES ? compile(a) : undefined;
    if (added) shapes.push(added);
    return added?.(a, b, comparer);
  }

  inside(): Place {
    this.child ??= compilingsLeft > 0 ? new CompiledPlace() : this;
    return this.child;
  }
}

/** For a page, whose content policy forbids making code, and reports even a try. */
export const ANY_PLACE: Place = { compare: () => undefined, inside: () => ANY_PLACE };

export function rootOf(game: string): Place {
  if (!roots.has(game)) roots.set(game, new CompiledPlace());
  return roots.get(game)!;
}

/** An expression: `x` and `y` are the same finite number, string, boolean or null, or are objects that compare so. */
const areSame = (place: string): string => `(typeof x === 'number'
  ? x === y && (x === 0 ? 1 / x === 1 / y : x - x === 0)
  : typeof x === 'object' && x !== null
    ? comparer.objects(x, y, ${place})
    : x === y && (typeof x === 'string' || typeof x === 'boolean' || x === null))`;

const LIST = `if (!Array.isArray(a)) return undefined;
  if (!Array.isArray(b) || a.length !== b.length) return false;
  comparer.valueCount += a.length;
  for (let index = 0; index < a.length; index++) {
    const x = a[index], y = b[index];
    if (!${areSame('places[0]')}) return false;
  }
  return true;`;

function fieldsCode(keys: readonly string[]): string {
  const hasKeys = (name: string, otherwise: string): string => `index = 0;
    if (Object.getPrototypeOf(${name}) !== Object.prototype) return ${otherwise};
    for (const key in ${name}) if (key !== keys[index++]) return ${otherwise};
    if (index !== ${keys.length}) return ${otherwise};`;
  const fields = keys.map((key, index) => {
    const field = `[${JSON.stringify(key)}]`;
    return `x = a${field}; y = b${field}; if (!${areSame(`places[${index}]`)}) return false;`;
  });
  return `let index, x, y; ${hasKeys('a', 'undefined')} ${hasKeys('b', 'false')}
    comparer.valueCount += ${keys.length}; ${fields.join('\n')} return true;`;
}

function compile(sample: object): Compare | undefined {
  const isList = Array.isArray(sample);
  if (!isList && Object.getPrototypeOf(sample) !== Object.prototype) return undefined;
  const keys = isList ? [''] : Object.keys(sample);
  if (keys.length > MAX_KEYS) return undefined;
  // The number makes each text a new one. A runtime would share what it learns between two that are alike.
  const code = `// ${compilingsLeft--}\nreturn (a, b, comparer) => { ${isList ? LIST : fieldsCode(keys)} }`;
  try {
    return new Function('keys', 'places', code)(
      keys,
      keys.map(() => new CompiledPlace()),
    );
  } catch {
    compilingsLeft = 0;
    return undefined;
  }
}
