import type { ObjectExpression } from 'acorn';

/**
 * Whether a view has `mount` in place of `draw`. It is read from the code, because such a view and its renderer may
 * need a browser even to load.
 */
export async function isMountedView(code: string): Promise<boolean> {
  if (!/\bmount\b/.test(code)) return false;
  const [{ parse }, { findNodeAt }] = await Promise.all([import('acorn'), import('acorn-walk')]);
  const tree = parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  const isView = (type: string, node: unknown): boolean => {
    if (type !== 'ObjectExpression') return false;
    const keys = (node as ObjectExpression).properties.map((property) =>
      property.type === 'SpreadElement' ? '...' : property.key.type === 'Identifier' && property.key.name,
    );
    return keys.includes('mount') && !keys.includes('draw') && (keys.includes('width') || keys.includes('...'));
  };
  return findNodeAt(tree, undefined, undefined, isView) !== undefined;
}
