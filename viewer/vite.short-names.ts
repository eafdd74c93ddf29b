import type { Plugin } from 'vite';

/** Not one that extends another of ours, since their new names would meet on one object. */
const CLASS = /^(?:export )?class \w+(?![^{]* extends (?!EventTarget))[\s\S]*?^\}/gm;
const DECLARATION = '^ {2}private (?:readonly |async |get )*';
const LETTERS = 'etnrisoaculdfphmgv';

/**
 * A minifier cannot shorten a member's name, since it does not know that the member is private. This renames each
 * private member that its class reaches only through `this`.
 */
export const shortPrivateNames: Plugin = {
  name: 'short-private-names',
  enforce: 'pre',
  transform: (code, id) => (id.endsWith('.ts') ? code.replace(CLASS, shorten) : undefined),
};

function shorten(source: string): string {
  return [...source.matchAll(new RegExp(`${DECLARATION}(\\w+)`, 'gm'))]
    .map(([, name]) => name!)
    .filter((name) => !new RegExp(`(?<!this|\\.\\.)\\.${name}\\b`).test(source))
    .slice(0, LETTERS.length)
    .reduce(
      (text, name, index) =>
        text
          .replace(new RegExp(`(?<=this\\.|${DECLARATION})${name}\\b`, 'gm'), LETTERS[index]!)
          .replace(new RegExp(`(?<=[{,] )${name}(?=[\\w, :]* \\} = this;)\\b`, 'g'), `${LETTERS[index]}: ${name}`),
      source,
    );
}
