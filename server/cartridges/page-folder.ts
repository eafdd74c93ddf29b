import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { listChoices, quote, RetickError } from '../../engine/base/index.ts';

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

function spellId(folder: string): string {
  return basename(folder)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, '-')
    .replace(/^[_-]+|-+$/g, '')
    .slice(0, MAX_ID_LENGTH);
}

/** Which of these captured games a folder holds: the one that it is named after, or else the only one. */
export function capturedIdAmong(folder: string, games: readonly string[], remedy: string): string {
  const known = [...new Set(games)];
  if (known.length === 0 || known.includes(spellId(folder))) return capturedId(folder);
  if (known.length === 1) return known[0]!;
  throw new RetickError(
    'bad_usage',
    `The folder ${quote(basename(folder))} may be a copy of any of these games: ${listChoices(known)}. ${remedy}`,
  );
}

/** The folder's name, spelt as an id may be: "My Game" is my-game. */
export function capturedId(folder: string): string {
  const id = spellId(folder);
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
