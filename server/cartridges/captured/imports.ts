import { parse } from 'es-module-lexer/js';

/** The page's script defines this. Without it, as in a worker, the call is a plain `import()`. */
const HOOK = 'globalThis.__retickImport';
const MARKED = `Object(${HOOK}??(load=>load))((address,options)=>import(address,options))`;

/** Lets the page's script choose when each `import()` starts. Every line keeps its number. */
export function markImports(code: string): string {
  if (!/\bimport\s*\(/.test(code) || code.includes(HOOK)) return code;
  try {
    const calls = parse(code)[0].filter((found) => found.type === 'dynamic' && !found.phase);
    const starts = calls.map(({ importStart }) => importStart).sort((a, b) => a - b);
    const between = [0, ...starts.map((start) => start + 'import'.length)];
    return between.map((from, index) => code.slice(from, starts[index])).join(MARKED);
  } catch {
    // It is not JavaScript, or the browser will say what is wrong with it.
    return code;
  }
}
