// A page that was written for the root of a site names its files as /assets/x.js. Here they lie under a prefix.

import { INDEX_PAGE } from '../page-folder.ts';
import type { Archive } from './archive.ts';
import { attributeOf, readPage } from './html.ts';
import { markImports } from './imports.ts';

/** Gives the address that a page's own address has here. */
export type Relocate = (address: string) => string;

const ROOTED = /^\/(?!\/)/;
const IN_STYLE = /(url\(\s*["']?|@import\s*["'])(\/[^"')\s]*)/g;
const IN_IMPORT = /(\b(?:from\s*|import\s*\(?\s*|new URL\(\s*)["'`])(\/[^"'`\s]*)/g;

const bases = new WeakMap<Archive, string>();

/** Where the page expects to lie on its site: `/`, or `/my-game/` for a build with such a base. */
export function siteBaseOf(archive: Archive): string {
  if (!bases.has(archive)) {
    const { elements } = readPage(archive.files.get(INDEX_PAGE)!);
    const rooted = elements.map((tag) => attributeOf(tag, 'src') ?? '').filter((address) => ROOTED.test(address));
    const found = rooted.flatMap((address) => {
      const path = address.replace(/[?#].*/, '');
      const slash = [...path.matchAll(/\//g)].find(({ index }) => archive.files.has(path.slice(index + 1)));
      return slash ? [path.slice(0, slash.index + 1)] : [];
    });
    bases.set(archive, found[0] ?? '/');
  }
  return bases.get(archive)!;
}

export function relocator(archive: Archive, prefix: string): Relocate {
  const base = siteBaseOf(archive);
  return (address) =>
    ROOTED.test(address) ? prefix + address.slice(address.startsWith(base) ? base.length : 1) : address;
}

export function relocateStyle(css: string, relocate: Relocate): string {
  return css.replace(IN_STYLE, (_, before, address) => before + relocate(address));
}

/** Only imports, since any other string may be a part of an address. The frame's script moves those as they are used. */
export function relocateScript(code: string, relocate: Relocate): string {
  const moved = code.replace(IN_IMPORT, (all, before, address) =>
    /\.\w+$|\$\{/.test(address) ? before + relocate(address) : all,
  );
  return markImports(moved);
}
