import { runInNewContext } from 'node:vm';
import { HOST_MODULES, readMachines } from '../../../engine/game/index.ts';

/** What Retick passes to a view: the frame's fields, and those of an event. */
const GIVEN_FIELDS = [
  ...'world resources tick machines images scale cssScale isTouch localPlayer ghost'.split(' '),
  ...'type machine from to event'.split(' '),
];
/** What views use of a browser, and the server's canvas lacks. */
const BROWSER_FIELDS = 'transferToImageBitmap transferFromImageBitmap createElement fonts devicePixelRatio'.split(' ');

/**
 * The fields that a view's code reads, and that nothing gives it: not the view itself, the language or the canvas.
 * A word in any of `texts` counts as given too.
 */
export async function findUnknownFields(view: string, texts: readonly string[]): Promise<string[]> {
  const [{ parse }, { full }] = await Promise.all([import('acorn'), import('acorn-walk')]);
  const read = new Set<string>();
  const given = new Set([...(await platformFields()), ...texts.flatMap((text) => text.match(/[\w$]+/g) ?? [])]);
  const note = (names: Set<string>, node: object): void => {
    const { property, key = property, computed } = node as Named;
    const name = computed || key?.name === undefined ? key?.value : key.name;
    if (typeof name === 'string') names.add(name);
  };
  full(parse(view, { ecmaVersion: 'latest', sourceType: 'module' }), (node) => {
    if (node.type === 'MemberExpression') note(read, node);
    else if (node.type === 'ObjectPattern') for (const property of node.properties) note(read, property);
    else if (node.type === 'AssignmentExpression') note(given, node.left);
    else note(given, node);
  });
  return [...read].filter((name) => !given.has(name));
}

/** The syntax nodes that name a field: a member, a property or a method. */
interface Named {
  readonly computed?: boolean;
  readonly property?: { readonly name?: string; readonly value?: unknown };
  readonly key?: Named['property'];
}

async function platformFields(): Promise<string[]> {
  const drawing = await import('@napi-rs/canvas');
  const context = new drawing.Canvas(1, 1).getContext('2d');
  const language = runInNewContext('Object.getOwnPropertyNames(globalThis).map((name) => globalThis[name])');
  const owners: unknown[] = [
    ...language,
    ...Object.values(drawing),
    ...Object.values(HOST_MODULES).flatMap((module) => [module, ...Object.values(module as object)]),
    ...[context, context.measureText('A'), context.createLinearGradient(0, 0, 1, 1), context.getTransform()],
    ...[context.createImageData(1, 1), readMachines({}), /(?<name>)/.exec(''), [].values(), [].values().next()],
    ...[performance, Intl.NumberFormat, { __esModule: true, default: true }],
  ];
  const withPrototypes = owners.flatMap((owner) => [owner, (owner as { prototype?: object } | undefined)?.prototype]);
  return [...GIVEN_FIELDS, ...BROWSER_FIELDS, ...withPrototypes.flatMap(fieldsOf)];
}

function fieldsOf(owner: unknown): string[] {
  return Object(owner) === owner
    ? [...Object.getOwnPropertyNames(owner), ...fieldsOf(Object.getPrototypeOf(owner))]
    : [];
}
