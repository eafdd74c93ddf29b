import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { quote, RetickError } from '../../engine/base/index.ts';

export const INDEX_PAGE = 'index.html';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
const ENDINGS = ['', '.ts', '.js', '.mts', '.mjs', '.json', '/index.ts', '/index.js'];
const MAX_ID_LENGTH = 64;

/** The folder of the page that a path names, as that folder or as its index.html. */
export function pageFolderAt(path: string): string | undefined {
  const folder = basename(path) === INDEX_PAGE && isFile(path) ? dirname(path) : path;
  return isFile(join(folder, INDEX_PAGE)) ? folder : undefined;
}

/** Many pages have a game.js or an index.js. It is a Retick game only if it, or a file that it imports, imports Retick. */
export function importsRetick(entry: string): boolean {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, name] of readFileSync(file, 'latin1').matchAll(IMPORT)) {
      if (name === 'retick') return true;
      if (!name!.startsWith('.')) continue;
      const path = resolve(dirname(file), name!);
      const found = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, 'ts')].find(isFile);
      if (found) files.add(found);
    }
  }
  return false;
}

/** The folder's name, spelt as an id may be: "My Game" is my-game. */
export function capturedId(folder: string): string {
  const id = basename(folder)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, '-')
    .replace(/^[_-]+|-+$/g, '')
    .slice(0, MAX_ID_LENGTH);
  if (id !== '') return id;
  throw new RetickError(
    'bad_game',
    `A captured game's id is its folder's name, and ${quote(basename(folder))} has none of a to z or 0 to 9. Rename the folder.`,
  );
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
