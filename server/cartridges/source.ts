import { basename, dirname, extname, join, resolve } from 'node:path';
import { listChoices, quote, RetickError } from '../../engine/base/index.ts';
import { PACKAGE_ROOT } from '../base/files.ts';
import { importsRetick, isFile, pageFolderAt } from './page-folder.ts';

/** The one place in the platform that names the shipped games. */
export const SHIPPED_GAMES: readonly string[] = ['digdug', 'spellloop', 'garden'];

const EXTENSIONS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'];
const ENTRY_NAMES = ['game', 'index'];

export interface GameSource {
  /** As the user gave it, for messages. */
  readonly name: string;
  readonly rulesFile: string;
  readonly viewFile: string | undefined;
}

/** The folder that a path names, if that holds a page and no Retick game. */
export function findCapturedFolder(name: string): string | undefined {
  const folder = SHIPPED_GAMES.includes(name) ? undefined : pageFolderAt(resolve(name));
  return folder && !findGameBesidePage(folder) ? folder : undefined;
}

/** A Vite project has a page too, and often keeps its game in src. */
function findGameBesidePage(folder: string): string | undefined {
  const files = [findModule(folder, ENTRY_NAMES), findModule(join(folder, 'src'), ['game'])];
  return files.find((file) => file && importsRetick(file));
}

/** Finds the files of a shipped game's id, of a game's file, or of a folder that holds game.ts or index.ts. */
export function findGameSource(name: string): GameSource {
  if (SHIPPED_GAMES.includes(name)) {
    return {
      name,
      rulesFile: join(PACKAGE_ROOT, 'machines', name, 'game.ts'),
      viewFile: findModule(join(PACKAGE_ROOT, 'viewer/games', name), ['view']),
    };
  }
  const path = resolve(name);
  const pageFolder = pageFolderAt(path);
  const rulesFile = pageFolder ? findGameBesidePage(pageFolder) : isFile(path) ? path : findModule(path, ENTRY_NAMES);
  if (!rulesFile) {
    const choices = `Give a shipped game (${listChoices(SHIPPED_GAMES)}), a game's file, or a folder with game.ts, game.js or index.html.`;
    throw new RetickError('unknown_game', `There is no game ${JSON.stringify(name)}. ${choices}`);
  }
  if (!EXTENSIONS.includes(extname(rulesFile))) {
    throw new RetickError(
      'unknown_game',
      `${quote(basename(name))} is not a game: a game is a JavaScript or TypeScript file.`,
    );
  }
  const shipped = SHIPPED_GAMES.map(findGameSource).find((source) => source.rulesFile === rulesFile);
  const stem = basename(rulesFile, extname(rulesFile));
  const viewNames = ENTRY_NAMES.includes(stem) ? [`${stem}.view`, 'view'] : [`${stem}.view`];
  return { name, rulesFile, viewFile: shipped?.viewFile ?? findModule(dirname(rulesFile), viewNames) };
}

function findModule(folder: string, stems: readonly string[]): string | undefined {
  return stems.flatMap((stem) => EXTENSIONS.map((extension) => join(folder, stem + extension))).find(isFile);
}
