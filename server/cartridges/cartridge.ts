import { listChoices, quote, RetickError } from '../../engine/base/index.ts';
import { isCaptured, type ReplayHeader, type Script } from '../../engine/replay/index.ts';
import { refuseNewerRecorder } from '../protocol/captured.ts';

/** One game's code, ready to run anywhere. It is plain data, so it passes to workers and into the store. */
export interface Cartridge {
  /** The SHA-256 of `rules`. */
  readonly hash: string;
  readonly game: string;
  readonly version: number;
  /** An import-free module: `export default (require) => exports`. A captured game's exports its files instead. */
  readonly rules: string;
  /** The view and its assets, in the same form. */
  readonly view: string | null;
  /** The source map of `rules`. It is stored separately, so that moving a folder does not change the hash. */
  readonly sourceMap: string | null;
  /** The source map of `view`. Only a fresh build has it. */
  readonly viewSourceMap?: string;
}

export const BUNDLE_PREFIX = 'export default ';

/** Whether it holds a folder with a page, which only a browser can play. */
export function isCapturedCartridge({ rules }: Pick<Cartridge, 'rules'>): boolean {
  return rules.startsWith(`${BUNDLE_PREFIX}{"captured":`);
}

/** Refuses a captured replay on rules, any other on a page, and one from a later recorder. */
export function checkCaptured(cartridge: Cartridge, header: ReplayHeader): void {
  refuseNewerRecorder(header);
  if (isCaptured(header) && isCapturedCartridge(cartridge)) return;
  const kinds = ['a game that is written for Retick', "a captured page's folder"];
  const [recorded, given] = isCaptured(header) ? kinds.reverse() : kinds;
  throw new RetickError(
    'wrong_game',
    `This replay of ${header.game} was recorded with ${recorded}, and cannot play on ${given}.`,
  );
}

type Candidate = Pick<Cartridge, 'hash' | 'game' | 'version'>;
type Wanted = Pick<Script, 'game' | 'version' | 'cartridge'>;

export interface Choice<Chosen> {
  readonly cartridge: Chosen;
  /**
   * True if this is not the replay's own cartridge. A failed checkpoint then means `missingCartridge`, not a desync.
   */
  readonly standIn: boolean;
}

/** Picks the replay's exact cartridge, else the first of its rules version. List the candidates newest first. */
export function chooseCartridge<Chosen extends Candidate>(
  replay: Wanted,
  candidates: readonly Chosen[],
): Choice<Chosen> {
  const ofGame = candidates.filter(({ game }) => game === replay.game);
  if (ofGame.length === 0) {
    const known = listChoices([...new Set(candidates.map(({ game }) => game))]);
    throw new RetickError(
      'unknown_game',
      `There is no game ${quote(replay.game)} here, only ${known}. Name its code with --game PATH.`,
    );
  }
  const ofVersion = ofGame.filter(({ version }) => version === (replay.version ?? version));
  const exact = ofVersion.find(({ hash }) => hash === replay.cartridge);
  const cartridge = exact ?? ofVersion[0];
  if (cartridge) return { cartridge, standIn: !exact && replay.cartridge !== undefined };
  const versions = [...new Set(ofGame.map(({ version }) => version))].sort((a, b) => a - b);
  const cure = replay.version! > versions.at(-1)! ? 'Upgrade the game or Retick' : 'Name that code with --game PATH';
  throw new RetickError(
    'missing_cartridge',
    `This replay was recorded with ${replay.game} rules ${replay.version}; this installation has ${listChoices(versions)}. ${cure}.`,
  );
}

export function missingCartridge(replay: Wanted, standIn: Candidate): string {
  const [wanted, used] = [replay.cartridge?.slice(0, 12), standIn.hash.slice(0, 12)];
  return `The cartridge ${wanted} that this replay was recorded with is missing, and ${used}, also ${standIn.game} rules ${standIn.version}, plays it differently.`;
}
