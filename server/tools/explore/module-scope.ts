import { relative, resolve } from 'node:path';
import { type AnyNode, type CallExpression, parse } from 'acorn';
import { full, fullAncestor } from 'acorn-walk';
import { PACKAGE_ROOT } from '../../base/files.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { originalPlace } from '../../cartridges/places.ts';

/** The top level of all of a game's modules, which its bundle joins into one function. */
export interface ModuleScope {
  readonly declarations: ReadonlyMap<string, AnyNode>;
  /** The statements that declare nothing. */
  readonly statements: readonly AnyNode[];
}

export function readModuleScope({ rules }: Cartridge): ModuleScope {
  const [exported] = parse(rules, { ecmaVersion: 'latest', sourceType: 'module', locations: true }).body;
  const { body } = (exported as unknown as { declaration: { body: { body: AnyNode[] } } }).declaration.body;
  const declarations = new Map<string, AnyNode>();
  const statements: AnyNode[] = [];
  for (const node of body) {
    if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') declarations.set(node.id!.name, node);
    else if (node.type !== 'VariableDeclaration') statements.push(node);
    else
      for (const declarator of node.declarations) {
        for (const name of boundNames(declarator.id)) declarations.set(name, declarator);
      }
  }
  return { declarations, statements };
}

/**
 * Visits all code that the game's definition can reach, each node with those around it. The fields in `leftOut` are not
 * followed. By default that is the bots: what they decide is recorded as input.
 */
export function walkRules(
  { declarations, statements }: ModuleScope,
  visit: (node: AnyNode, path: readonly AnyNode[]) => void,
  leftOut: readonly string[] = ['bots'],
): void {
  const reached = new Set(statements);
  const entryExports = entryExportsOf(statements);
  const isLeftOut = (node: AnyNode, index: number, path: readonly AnyNode[]): boolean => {
    if (node.type !== 'Property') return false;
    const [key, owner] = [nameOf(node.key) ?? '', path[index - 1]];
    return owner === entryExports ? key !== 'default' : leftOut.includes(key) && isDefinition(owner);
  };
  const onNode = (node: AnyNode, _: unknown, path: AnyNode[]): void => {
    if (path.some(isLeftOut)) return;
    if (node.type === 'Identifier' && declarations.has(node.name)) reached.add(declarations.get(node.name)!);
    visit(node, path);
  };
  for (const root of reached) fullAncestor(root, onNode);
}

export function nameOf(node: AnyNode): string | undefined {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'Literal' ? String(node.value) : undefined;
}

/** Undefined for the bundler's own code. */
export function placeOf({ hash }: Cartridge, node: AnyNode): string | undefined {
  return originalPlace(hash, node.loc!.start.line, node.loc!.start.column);
}

/** Whether a place is in the author's files, and not in a package or Retick's kit. */
export function isAuthors(place: string | undefined): place is string {
  if (place === undefined) return false;
  // An installed Retick has its shipped games under node_modules.
  const path = resolve(place).startsWith(PACKAGE_ROOT) ? relative(PACKAGE_ROOT, place) : place;
  return !/(^|[\\/])(node_modules|machines[\\/]kit)[\\/]/.test(path);
}

/** The bundler lists a file's exports as `__export(game_exports, { default: () => game })`. */
export function isExportCall(node: AnyNode | undefined): node is CallExpression {
  return node?.type === 'CallExpression' && nameOf(node.callee) === '__export';
}

/** That list for the entry file, which `module.exports = __toCommonJS(game_exports)` follows. */
function entryExportsOf(statements: readonly AnyNode[]): AnyNode | undefined {
  const steps = statements.map((node) => (node.type === 'ExpressionStatement' ? node.expression : undefined));
  const isHandOver = (node: AnyNode | undefined): boolean =>
    node?.type === 'AssignmentExpression' &&
    node.right.type === 'CallExpression' &&
    nameOf(node.right.callee) === '__toCommonJS';
  const call = steps[steps.findIndex(isHandOver) - 1];
  return isExportCall(call) ? call.arguments[1] : undefined;
}

function isDefinition(owner: AnyNode | undefined): boolean {
  return (
    owner?.type === 'ObjectExpression' &&
    owner.properties.some((other) => other.type === 'Property' && nameOf(other.key) === 'outcome')
  );
}

function boundNames(pattern: AnyNode): string[] {
  const names: string[] = [];
  if (pattern.type === 'Identifier') return [pattern.name];
  full(pattern, (node) => void (node.type === 'Identifier' && names.push(node.name)));
  return names;
}
