import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, isAbsolute, join, posix, relative, sep } from 'node:path';
import { messageOf, oneLine, RetickError } from '../../../engine/base/index.ts';
import type { Cartridge } from '../cartridge.ts';
import { capturedId, INDEX_PAGE } from '../page-folder.ts';
import { isDataFolder, isPrivateName, isReplayAsJson } from '../private-files.ts';
import { packArchive } from './archive.ts';
import { attributeOf, isOwnAddress, isRecorderTag, type Page, readPage, titleOf } from './html.ts';

export interface CapturedFolder {
  readonly cartridge: Cartridge;
  /** Every file and folder that went into it, for rebuilding on save. */
  readonly files: readonly string[];
  /** What was left out that the page may miss. */
  readonly warnings: readonly string[];
}

export const MAX_FOLDER_BYTES: number = 64 * 1024 * 1024;
const MAX_FILES = 20_000;
const MAX_TITLE_LENGTH = 80;
/** A browser reads these the same with either line ending. */
const CODE = /\.(html?|[cm]?js|css|json|svg)$/i;
const PACKAGE_PATH = /node_modules\/[\w@./+-]+/g;
const RELATIVE_PATH = /["'`(]((?:\.\.?\/)*[\w@-][\w@./+-]*\.\w+)["'`)?#]/g;

/** Packs a page's folder. The same files give the same cartridge on every machine. */
export async function readCapturedFolder(folder: string, game: string = capturedId(folder)): Promise<CapturedFolder> {
  try {
    const reader = new FolderReader(await realpath(folder));
    await reader.add('');
    await reader.addPackageFiles();
    const { files, paths, warnings } = reader;
    const index = files.get(INDEX_PAGE);
    if (!index)
      throw new Error(warnings.find((warning) => warning.startsWith(INDEX_PAGE)) ?? `It has no ${INDEX_PAGE}.`);
    const page = readPage(index);
    refuseUnbuilt(page);
    const title = oneLine(titleOf(page).replace(/\s+/g, ' ').trim(), MAX_TITLE_LENGTH) || game;
    return { cartridge: packArchive(game, { title, files }), files: paths, warnings };
  } catch (error) {
    throw new RetickError(
      'bad_game',
      `${relative('.', folder) || basename(folder)} cannot be captured. ${messageOf(error)}`,
    );
  }
}

class FolderReader {
  readonly files = new Map<string, Buffer>();
  readonly paths: string[] = [];
  readonly warnings: string[] = [];
  private readonly root: string;
  private sizeBytes = 0;

  constructor(root: string) {
    this.root = root;
  }

  /** Adds a file, or a folder with all that is in it. `above` holds the folders on the way, since links can make a loop. */
  async add(path: string, above: readonly string[] = []): Promise<void> {
    const real = await realpath(join(this.root, path)).catch(() => undefined);
    if (!real || above.includes(real) || this.files.has(path.normalize())) return;
    // A package manager's links lead anywhere, and a package is only read where the page names it.
    if (!path.includes('node_modules/') && !this.mayFollow(path, real)) return;
    const stats = await stat(real);
    if (stats.isFile()) return this.addFile(path, real, stats.size);
    if (!stats.isDirectory()) return;
    const names = (await readdir(real)).sort();
    if (path !== '' && (isDataFolder(names) || (await isBuiltSite(real)))) return;
    this.paths.push(real + sep);
    for (const name of names)
      if (!isPrivateName(name) && name !== 'node_modules') await this.add(posix.join(path, name), [...above, real]);
  }

  /** Of node_modules, adds what the page's files name, and what that names in turn. */
  async addPackageFiles(): Promise<void> {
    for (const [path, bytes] of this.files) {
      if (!CODE.test(path) || path.endsWith('.json')) continue;
      const text = bytes.toString('latin1');
      const named = path.includes('node_modules/')
        ? [...text.matchAll(RELATIVE_PATH)].map(([, name]) => posix.join(posix.dirname(path), name!))
        : [...text.matchAll(PACKAGE_PATH)].map(([name]) => posix.normalize(name));
      for (const name of new Set(named))
        if (/^node_modules\/./.test(name) && !name.split('/').some(isPrivateName))
          await this.add(name.replace(/\/$/, ''));
    }
  }

  private mayFollow(path: string, real: string): boolean {
    const way = relative(this.root, real);
    if (!isAbsolute(way) && !way.split(sep).some(isPrivateName)) return true;
    this.warnings.push(
      `${path} is left out: it links to something private, or outside the folder. Copy it in instead.`,
    );
    return false;
  }

  private async addFile(path: string, real: string, sizeBytes: number): Promise<void> {
    if (this.files.size === MAX_FILES) throw new Error(`It has more than the limit of ${MAX_FILES} files.`);
    if (this.sizeBytes + sizeBytes > MAX_FOLDER_BYTES) {
      const sizes = [...this.files].map(([name, { length }]) => [name, length] as const).concat([[path, sizeBytes]]);
      const [largest] = sizes.sort((a, b) => b[1] - a[1])[0]!;
      throw new Error(
        `Its files pass the limit of ${MAX_FOLDER_BYTES / 2 ** 20} MB. The largest so far is ${largest}. Move out what the page does not load.`,
      );
    }
    const bytes = await readFile(real);
    if (isReplayAsJson(path, bytes)) return;
    this.sizeBytes += sizeBytes;
    this.paths.push(real);
    this.files.set(path.normalize(), CODE.test(path) ? withoutCarriageReturns(bytes) : bytes);
  }
}

/** Git adds them on Windows. Zero bytes mean UTF-16, where these two bytes may be a letter. */
function withoutCarriageReturns(bytes: Buffer): Buffer {
  if (!bytes.includes('\r\n') || bytes.includes(0)) return bytes;
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

/** What `retick build` wrote inside the game's own folder. */
function isBuiltSite(folder: string): Promise<boolean> {
  return readFile(join(folder, INDEX_PAGE)).then(
    (bytes) => readPage(bytes).elements.some((tag) => isRecorderTag(tag) && attributeOf(tag, 'data-cartridge')),
    () => false,
  );
}

function refuseUnbuilt({ elements }: Page): void {
  const source = elements
    .map((element) => (element.tagName === 'script' && attributeOf(element, 'src')) || '')
    .find((address) => isOwnAddress(address) && /\.(m?ts|[jt]sx)$/.test(address));
  if (source)
    throw new Error(
      `Its page loads ${source}, which no browser can run. Build it, and name the built folder. For a Retick game, name the game's file.`,
    );
}
