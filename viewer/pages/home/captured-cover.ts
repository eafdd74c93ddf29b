import { capturedPath } from '../../../server/protocol/captured.ts';
import type { GameInfo } from '../../../server/protocol/types.ts';
import { CapturedFrame } from '../../capture/frame.ts';
import { readPreference, writePreference } from '../../client/preferences.ts';

/** Long enough for most games to load and show their title. */
const COVER_TICKS = 90;
const COVER_WIDTH = 560;

let lastCover: Promise<unknown> = Promise.resolve();

/** A picture of a captured game's first moments, as a data URL. Games are run one at a time, and once for each edit. */
export function capturedCover(game: GameInfo): Promise<string | undefined> {
  const [hash, kept] = readPreference(`cover.${game.id}`)?.split(' ') ?? [];
  if (hash === game.cartridge.hash) return Promise.resolve(kept);
  const cover = lastCover.then(() => takeCover(game));
  lastCover = cover.catch(() => {});
  return cover;
}

async function takeCover({ id, cartridge: { hash } }: GameInfo): Promise<string | undefined> {
  const room = Object.assign(document.createElement('div'), { inert: true });
  room.style.cssText = 'position: fixed; top: 0; left: 0; width: 1120px; height: 630px; visibility: hidden';
  document.body.append(room);
  const options = { game: id, isDriven: true, isUnseen: true, save() {} };
  const frame = CapturedFrame.play(room, capturedPath(hash, 'replay'), options);
  try {
    await frame.run({ toTick: COVER_TICKS });
    const cover = await frame.picture(COVER_WIDTH);
    if (cover) writePreference(`cover.${id}`, `${hash} ${cover}`);
    return cover;
  } finally {
    frame.close();
    room.remove();
  }
}
