import { parseSync } from 'vite';

export interface Mutant {
  readonly file: string;
  readonly line: number;
  readonly kind: 'number' | 'comparison' | 'arithmetic' | 'logic' | 'statement';
  readonly start: number;
  readonly from: string;
  readonly to: string;
}

const SWAPS = {
  comparison: { '<': '<=', '<=': '<', '>': '>=', '>=': '>', '===': '!==', '!==': '===' },
  arithmetic: { '+': '-', '-': '+', '*': '/', '/': '*', '%': '*', '+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=' },
  logic: { '&&': '||', '||': '&&' },
};
const NOT_RULES = new Set(['bots', 'invariants', 'description', 'title', 'bindings']);
const TYPE_KEYS = new Set(['typeAnnotation', 'typeArguments', 'typeParameters', 'returnType']);
const SKIPPED_NODES = new Set(['TSInterfaceDeclaration', 'TSTypeAliasDeclaration', 'ThrowStatement']);

/** Whether a file, by its path inside a game's folder, holds rules. */
export function isRulesFile(path: string): boolean {
  return path.endsWith('.ts') && !/(^|[\\/])(bots?|skilled|invariants|descriptions?)([-.\\/])/.test(path);
}

/** Every single change that the sample may draw from one file. */
export function listMutants(file: string, source: string): Mutant[] {
  const { program, errors } = parseSync(file, source);
  if (errors[0]) throw new Error(`${file} does not parse: ${errors[0].message}`);
  const mutants: Mutant[] = [];
  const add = (kind: Mutant['kind'], start: number, end: number, to: string): void => {
    mutants.push({
      file,
      line: source.slice(0, start).split('\n').length,
      kind,
      start,
      from: source.slice(start, end),
      to,
    });
  };
  const visit = (node): void => {
    if (typeof node !== 'object' || node === null || SKIPPED_NODES.has(node.type)) return;
    if (node.type === 'Property' && NOT_RULES.has(node.key.name)) return;
    // `setup: { ... }` is the schema of a game's options.
    if (node.type === 'Property' && node.key.name === 'setup' && node.value.type === 'ObjectExpression') return;
    if (node.type === 'Literal' && typeof node.value === 'number')
      add('number', node.start, node.end, nudge(node.value));
    if (node.type === 'UnaryExpression' && node.operator === '!') add('logic', node.start, node.start + 1, '');
    if (node.type === 'ExpressionStatement') add('statement', node.start, node.end, ';');
    for (const [kind, swaps] of Object.entries(SWAPS)) {
      if (!node.left || !Object.hasOwn(swaps, node.operator)) continue;
      const between = source.slice(node.left.end, node.right.start);
      const start =
        node.left.end +
        between.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (text) => ' '.repeat(text.length)).indexOf(node.operator);
      add(kind as Mutant['kind'], start, start + node.operator.length, swaps[node.operator]);
    }
    for (const key in node) if (!TYPE_KEYS.has(key)) visit(node[key]);
  };
  visit(program);
  return mutants;
}

export function applyMutant(source: string, { start, from, to }: Mutant): string {
  return source.slice(0, start) + to + source.slice(start + from.length);
}

/** Small whole numbers go up by one and others by a tenth, as a slip in tuning would change them. */
function nudge(value: number): string {
  const changed = Number.isInteger(value) ? value + Math.max(1, Math.round(value / 10)) : value * 1.1;
  return String(Number(changed.toPrecision(12)));
}
