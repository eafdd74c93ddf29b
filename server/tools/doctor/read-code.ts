import type { AnyNode } from 'acorn';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { isAuthors, nameOf, placeOf, readModuleScope, walkRules } from '../explore/module-scope.ts';
import type { Finding } from './finding.ts';
import { hazardOf } from './finding.ts';

const ORDERLESS_SORT: Finding = {
  kind: 'engine_dependent',
  message:
    'This sort does not compare its items, so each JavaScript runtime orders them its own way. Use random.shuffle.',
};

/**
 * Finds hazards by reading the code, even on lines that never run. Packages are skipped: the traps catch their calls
 * during play.
 */
export function readCode(cartridge: Cartridge): Finding[] {
  const findings: Finding[] = [];
  walkRules(readModuleScope(cartridge), (node) => {
    const hazards = isOrderlessSort(node) ? [ORDERLESS_SORT] : namesUsedBy(node).map(hazardOf);
    for (const hazard of hazards) {
      const place = hazard && placeOf(cartridge, node);
      if (hazard && isAuthors(place)) findings.push({ ...hazard, place });
    }
  });
  return findings;
}

function namesUsedBy(node: AnyNode): string[] {
  switch (node.type) {
    case 'MemberExpression': {
      const member = node.computed && node.property.type !== 'Literal' ? undefined : nameOf(node.property);
      return [`${lastNameOf(node.object)}.${member}`, ...(member?.match(/locale/i) ? [member] : [])];
    }
    case 'VariableDeclarator': {
      const { id, init } = node;
      if (id.type !== 'ObjectPattern' || !init) return [];
      return id.properties.map((field) => `${lastNameOf(init)}.${field.type === 'Property' ? nameOf(field.key) : ''}`);
    }
    case 'NewExpression':
    case 'CallExpression': {
      const callee = node.callee.type === 'Identifier' ? node.callee.name : '';
      return [callee === 'Date' && node.arguments.length === 0 ? 'new Date()' : callee.replace(/.*locale.*/i, '')];
    }
    case 'BinaryExpression':
      return node.operator === '**' && !isExactPower(node.left, node.right) ? ['**'] : [];
    case 'AssignmentExpression':
      return node.operator === '**=' ? ['**'] : [];
    default:
      return [];
  }
}

/** `Math` for both `Math` and `globalThis.Math`. */
function lastNameOf(node: AnyNode): string | undefined {
  if (node.type !== 'MemberExpression') return nameOf(node);
  return ['globalThis', 'window', 'self'].includes(nameOf(node.object) ?? '') ? nameOf(node.property) : undefined;
}

/** Every runtime gives a small whole power, such as 2 ** 32, exactly. */
function isExactPower(base: AnyNode, exponent: AnyNode): boolean {
  const numbers = [base, exponent].map((node) => (node.type === 'Literal' ? Number(node.value) : Number.NaN));
  return [...numbers, numbers[0]! ** numbers[1]!].every(Number.isSafeInteger);
}

function isOrderlessSort(node: AnyNode): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false;
  const [compare] = node.arguments;
  const isSort = ['sort', 'toSorted'].includes(nameOf(node.callee.property) ?? '');
  return isSort && compare !== undefined && 'params' in compare && compare.params.length === 0;
}
