// Loaded only for a race.
import type { Script } from '../../../engine/replay/index.ts';
import type { LiveSession } from '../../client/live-session.ts';
import { formatPlayer } from '../../ui/format.ts';
import { type CartridgeInPlay, loadForPlay } from './cartridge-in-play.ts';
import { loadParent } from './parent.ts';
import { Ghost } from './race/ghost.ts';
import { Race, type Rival } from './race/race.ts';
import './race/race-bar.ts';
import './race/race-result.ts';
import './race/split-list.ts';

/** A run to beat, and the rules that it was played under. Only those give the challenger the same world. */
export interface Challenge {
  readonly rival: Rival;
  readonly cartridge: CartridgeInPlay;
  /** Gives the function that starts a race, so that no await lies between a session's start and its race's. */
  prepare(): Promise<(session: LiveSession) => Race>;
}

export async function openChallenge(game: string, id: string, signal: AbortSignal): Promise<Challenge> {
  const { replay, name, outcome, cartridge: info } = await loadParent(id, signal);
  if (replay.game !== game) throw new Error(`This is a replay of ${replay.game}, not of ${game}.`);
  if (!info) throw new Error(`This server lacks rules version ${replay.version} of ${game}.`);
  if (info.captured) throw new Error('This run was captured from a page, which cannot play two runs at once.');
  const cartridge = await loadForPlay(info);
  const rival = {
    id,
    name: name ?? nameless(replay),
    replay,
    outcome,
    scout: new Ghost(await cartridge.freshGame(), replay),
  };
  if (signal.aborted) rival.scout.dispose();
  else signal.addEventListener('abort', () => rival.scout.dispose());
  const { picture } = cartridge;
  return {
    rival,
    cartridge,
    async prepare() {
      const ghostGame = picture?.view.drawsGhost ? await cartridge.freshGame() : undefined;
      return (session) => new Race(rival, session, picture, ghostGame && new Ghost(ghostGame, replay));
    },
  };
}

function nameless({ playedBy }: Script): string {
  return typeof playedBy === 'object' ? formatPlayer(playedBy) : 'Ghost';
}
