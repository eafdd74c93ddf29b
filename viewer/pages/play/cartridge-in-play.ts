import type { Game } from '../../../engine/game/index.ts';
import type { CartridgeInfo } from '../../../server/protocol/types.ts';
import { type CartridgeUrls, cartridgeUrls, importBundle, readyRules } from '../../client/cartridge.ts';
import { loadPicture, type Picture } from '../../stage/picture.ts';
import { Speaker } from '../../stage/speaker.ts';

/** All that live play needs of one cartridge. */
export interface CartridgeInPlay {
  readonly info: CartridgeInfo;
  readonly game: Game;
  /** The game with its modules as new, as the verifier will have them. */
  freshGame(): Promise<Game>;
  readonly picture: Picture | null;
  readonly speaker: Speaker;
}

export async function loadForPlay(
  info: CartridgeInfo,
  urls: CartridgeUrls = cartridgeUrls(info),
): Promise<CartridgeInPlay> {
  // Fetched now, so that the first sound is on time even if the connection is lost by then.
  import('../../stage/sound/mixer.ts').catch(() => {});
  const [rules, picture] = await Promise.all([importBundle(urls.rules), loadPicture(urls.view)]);
  const game = await readyRules(rules);
  return {
    info,
    game,
    // No import here: a key pressed while it was under way would start the run that is about to be replaced.
    freshGame: () => readyRules(rules),
    picture,
    speaker: new Speaker(picture?.view),
  };
}
