import type { AnyNode } from 'acorn';

/**
 * Whether a view has `mount` in place of `draw`. It is read from the code, because such a view and its renderer may
 * need a browser even to load.
 */
export async function isMountedView(code: string): Promise<boolean> {
  if (!/\bmount\b/.test(code)) return false;
  return (await nodesOf(code)).some((node) => {
    if (node.type !== 'ObjectExpression') return false;
    const keys = node.properties.map((property) => (property.type === 'SpreadElement' ? '...' : keyOf(property)));
    return keys.includes('mount') && !keys.includes('draw') && (keys.includes('width') || keys.includes('...'));
  });
}

/** The fields that a `draw({ world })` itself reads from its world. The rest of a bundle is mostly its renderer. */
export async function worldFieldsRead(code: string): Promise<string[]> {
  const fields: (string | undefined)[] = [];
  for (const node of await nodesOf(code)) {
    if (node.type !== 'Property' || keyOf(node) !== 'draw' || !('params' in node.value)) continue;
    const [frame] = node.value.params;
    const entry = frame?.type === 'ObjectPattern' && frame.properties.find((property) => keyOf(property) === 'world');
    const world = entry && entry.type === 'Property' ? entry.value : undefined;
    if (world?.type === 'ObjectPattern') fields.push(...world.properties.map(keyOf));
    if (world?.type !== 'Identifier') continue;
    const isWorld = (other?: AnyNode | null): boolean => other?.type === 'Identifier' && other.name === world.name;
    for (const use of await nodesOf(node.value)) {
      if (use.type === 'MemberExpression' && isWorld(use.object)) fields.push(keyOf(use));
      if (use.type === 'VariableDeclarator' && isWorld(use.init) && use.id.type === 'ObjectPattern')
        fields.push(...use.id.properties.map(keyOf));
    }
  }
  return [...new Set(fields)].filter((field) => field !== undefined);
}

async function nodesOf(source: string | AnyNode): Promise<AnyNode[]> {
  const [{ parse }, { full }] = await Promise.all([import('acorn'), import('acorn-walk')]);
  const nodes: AnyNode[] = [];
  const tree = typeof source === 'string' ? parse(source, { ecmaVersion: 'latest', sourceType: 'module' }) : source;
  full(tree, (node) => nodes.push(node));
  return nodes;
}

function keyOf(node: AnyNode): string | undefined {
  if (!('computed' in node) || node.computed) return undefined;
  const key = node.type === 'MemberExpression' ? node.property : node.key;
  return key.type === 'Identifier' ? key.name : undefined;
}
