import { isCaptured, type Script } from '../../../engine/replay/index.ts';
import { bundle } from '../../cartridges/bundle.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { keepSourceMap } from '../../cartridges/places.ts';
import { findCapturedFolder, findGameSource, SHIPPED_GAMES } from '../../cartridges/source.ts';
import { Pool } from '../../pool/pool.ts';
import { type Outline, outlineOf } from './outline.ts';

export interface BuiltCartridge extends Cartridge {
  readonly outline: Outline;
  /** Every file that went into it, for rebuilding on save. */
  readonly files: readonly string[];
  /** What a captured folder's page may miss. */
  readonly warnings?: readonly string[];
}

interface BuildOptions {
  readonly withView?: boolean;
  /** The id for a page's folder, in place of its name. */
  readonly id?: string | undefined;
}

/** Bundles a shipped game by id, or any game by path, and checks that it loads. A page's folder is packed as it is. */
export async function buildCartridge(
  game: string,
  pool: Pool = new Pool(),
  { withView = true, id: pageId }: BuildOptions = {},
): Promise<BuiltCartridge> {
  const folder = findCapturedFolder(game);
  if (folder) {
    const { readCapturedFolder } = await import('../../cartridges/captured/folder.ts');
    const { cartridge, ...rest } = await readCapturedFolder(folder, pageId);
    return { ...cartridge, ...rest, outline: await outlineOf(pool, cartridge) };
  }
  const { name, rulesFile, viewFile } = findGameSource(game);
  const [rules, view] = await Promise.all([
    bundle(name, rulesFile, 'rules'),
    withView && viewFile ? bundle(name, viewFile, 'view') : undefined,
  ]);
  const code = {
    hash: rules.hash,
    rules: rules.code,
    view: view?.code ?? null,
    sourceMap: rules.sourceMap,
    viewSourceMap: view?.sourceMap,
  };
  keepSourceMap(code.hash, code.sourceMap);
  const outline = await outlineOf(pool, { ...code, game: name });
  const { id, version } = outline;
  return { ...code, game: id, version, outline, files: [...new Set([...rules.files, ...(view?.files ?? [])])] };
}

export interface LocalCartridge extends Cartridge {
  /** What it was built from, if known: a shipped game's id or an absolute path. */
  readonly source?: string;
}

const builds = new Map<string, Promise<BuiltCartridge & LocalCartridge>>();

/** Builds a game once for a whole command. */
export function buildOnce(game: string, id?: string): Promise<BuiltCartridge & LocalCartridge> {
  const build = async (): Promise<BuiltCartridge & LocalCartridge> => ({
    ...(await buildCartridge(game, undefined, { id })),
    source: SHIPPED_GAMES.includes(game) ? game : (findCapturedFolder(game) ?? findGameSource(game).rulesFile),
  });
  const key = JSON.stringify([game, id]);
  if (!builds.has(key)) builds.set(key, build());
  return builds.get(key)!;
}

/** The code to play a replay on. A copy of a captured game is still that game, whatever its folder is called. */
export function buildFor(replay: Script, game: string): Promise<BuiltCartridge & LocalCartridge> {
  return buildOnce(game, isCaptured(replay) ? replay.game : undefined);
}
