// Finds the function around a place in bundled code. A stack's own names are minified, and differ between browsers.
import { type AnyNode, parse } from 'acorn';
import { fullAncestor } from 'acorn-walk';

/** A word of the code, which a source map may know by another name. */
export interface Word {
  readonly text: string;
  readonly offset: number;
}

export interface NamedFunction {
  readonly start: number;
  readonly end: number;
  /** As in `moves`, `guess`, `run`. */
  readonly words: readonly Word[];
}

/**
 * Inner ones come first. Last come callbacks, as in `open: worldAction(() => {})`, whose name counts only outside every
 * other function. Empty if the code does not parse. `shift` is where the code begins in its file.
 */
export function namedFunctions(code: string, shift = 0): NamedFunction[] {
  const found: NamedFunction[] = [];
  const callbacks: NamedFunction[] = [];
  const tree = parsed(code, 'module') ?? parsed(code, 'script');
  if (!tree) return found;
  fullAncestor(tree, (node, _state, ancestors) => {
    if (!('params' in node)) return;
    const path = ancestors as AnyNode[];
    const isCallback = path.at(-2)?.type === 'CallExpression' && !('id' in node && node.id);
    const words = namingNodes(isCallback ? path.slice(0, -1) : path).flatMap((name) => {
      const text = 'name' in name ? name.name : name.type === 'Literal' ? String(name.value) : undefined;
      return typeof text === 'string' ? [{ text, offset: name.start + shift }] : [];
    });
    if (words.length > 0)
      (isCallback ? callbacks : found).push({ start: node.start + shift, end: node.end + shift, words });
  });
  return [...found, ...callbacks];
}

function parsed(code: string, sourceType: 'module' | 'script'): AnyNode | undefined {
  try {
    return parse(code, { ecmaVersion: 'latest', sourceType });
  } catch {
    return undefined;
  }
}

/** For the last node of `path`. */
function namingNodes(path: readonly AnyNode[]): AnyNode[] {
  const [node, parent] = [path.at(-1)!, path.at(-2)];
  if ('id' in node && node.id) return [node.id];
  switch (parent?.type) {
    case 'VariableDeclarator':
      return node.type === 'ObjectExpression' ? [] : [parent.id];
    case 'AssignmentExpression':
      if (node.type === 'ObjectExpression') return [];
      return [parent.left.type === 'MemberExpression' ? parent.left.property : parent.left];
    case 'Property':
      return [...namingNodes(path.slice(0, -2)), parent.key];
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return [...namingNodes(path.slice(0, -3)), parent.key];
    default:
      return [];
  }
}
