import type { AnyNode } from 'acorn';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { isAuthors, isExportCall, type ModuleScope, placeOf, walkRules } from './module-scope.ts';

/** A piece of the rules that may or may not run: a function's body, an arm of a choice, or a loop's body. */
export interface Branch {
  readonly node: AnyNode;
  /** A `statement` or an `expression` is the branch itself. With `rest`, the branch runs from this statement on. */
  readonly form: 'statement' | 'expression' | 'rest';
  /** Set if this is how a function begins. */
  readonly of?: { readonly node: AnyNode; readonly title: AnyNode | undefined };
}

/** The fields of a game's definition that no tick calls. */
const NOT_RULES = ['bots', 'invariants', 'idle', 'ranked', 'inherit', 'resources'];
const JUMPS = ['ReturnStatement', 'BreakStatement', 'ContinueStatement', 'ThrowStatement'];

/** The branches of the author's own rules, in the order of the code. */
export function listBranches(cartridge: Cartridge, scope: ModuleScope): Branch[] {
  const branches: Branch[] = [];
  walkRules(scope, (node, path) => branches.push(...branchesOf(node, path)), NOT_RULES);
  return branches
    .filter(({ node, of }) => isAuthors(placeOf(cartridge, of?.node ?? node)))
    .sort((a, b) => a.node.start - b.node.start);
}

function branchesOf(node: AnyNode, path: readonly AnyNode[]): Branch[] {
  const as = (form: Branch['form'], ...nodes: (AnyNode | null | undefined)[]): Branch[] =>
    nodes.flatMap((child) => (child ? [{ node: child, form }] : []));
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression': {
      // The bundler's getter for an export.
      if (isExportCall(path.at(-4))) return [];
      const form = node.body.type === 'BlockStatement' ? 'statement' : 'expression';
      return [{ node: node.body, form, of: { node, title: node.id ?? titleIn(path.at(-2)) } }];
    }
    case 'IfStatement':
      return as('statement', node.consequent, node.alternate?.type === 'IfStatement' ? undefined : node.alternate);
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'CatchClause':
      return as('statement', node.body);
    case 'SwitchCase':
      return as('rest', node.consequent[0], ...afterExits(node.consequent));
    case 'BlockStatement':
      return as('rest', ...afterExits(node.body));
    case 'ConditionalExpression':
      return as('expression', node.consequent, node.alternate);
    case 'LogicalExpression':
      return as('expression', node.right);
    default:
      return [];
  }
}

/** The statements that follow one such as `if (dead) return`. */
function afterExits(statements: readonly AnyNode[]): AnyNode[] {
  return statements.filter((_, index) => mayExit(statements[index - 1]));
}

function mayExit(node: AnyNode | null | undefined): boolean {
  if (node?.type === 'IfStatement') return mayExit(node.consequent) || mayExit(node.alternate);
  if (node?.type === 'BlockStatement') return node.body.some(mayExit);
  return JUMPS.includes(node?.type ?? '');
}

/** What names a function that has no name of its own: its variable or its field. */
function titleIn(parent: AnyNode | undefined): AnyNode | undefined {
  if (parent?.type === 'VariableDeclarator') return parent.id;
  if (parent?.type !== 'AssignmentExpression') return parent && 'key' in parent ? parent.key : undefined;
  return parent.left.type === 'MemberExpression' ? parent.left.property : parent.left;
}
