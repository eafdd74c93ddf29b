import { type AnyNode, parse } from 'acorn';
import { ancestor, full } from 'acorn-walk';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { originalPlace } from '../../cartridges/load.ts';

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

/** Visits all code that the rules can reach. Bots are left out: what they decide is recorded as input. */
export function walkRules({ declarations, statements }: ModuleScope, visit: (node: AnyNode) => void): void {
  const reached = new Set(statements);
  const onNode = (node: AnyNode, _: unknown, path: AnyNode[]): void => {
    if (path.some((outer) => outer.type === 'Property' && nameOf(outer.key) === 'bots' && isDefinition(path, outer)))
      return;
    if (node.type === 'Identifier' && declarations.has(node.name)) reached.add(declarations.get(node.name)!);
    visit(node);
  };
  for (const root of reached) ancestor(root, { Expression: onNode, VariableDeclarator: onNode });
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
  return place !== undefined && !/(^|[\\/])(node_modules|machines[\\/]kit)[\\/]/.test(place);
}

function isDefinition(path: readonly AnyNode[], property: AnyNode): boolean {
  const owner = path[path.indexOf(property) - 1];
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
