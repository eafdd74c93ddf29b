import { setTimeout as delay } from 'node:timers/promises';
import { quote, RetickError } from '../../engine/base/index.ts';
import type { Outcome } from '../../engine/game/index.ts';
import { createRandom } from '../../engine/numbers/index.ts';
import { decodeReplay, type Replay } from '../../engine/replay/index.ts';
import { openArchive } from '../cartridges/captured/archive.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import type { PageMoment } from '../protocol/page.ts';
import { Bot } from './bot.ts';
import { guessControls } from './controls.ts';
import { type Browsing, type Tab, withTab } from './tab.ts';

export interface BotRequest {
  readonly seed: number;
  /** It ends early if the game calls `retick.end`, or if the recording stops. */
  readonly ticks: number;
  readonly bot: string;
}

export interface PageRecording {
  readonly replay: Replay;
  readonly outcome: Outcome;
  readonly leaks: PageMoment['leaks'];
}

const WINDOW = { viewport: { width: 1280, height: 800 }, locale: 'en-US', timezoneId: 'UTC' };
/** The page's date comes from the seed, so that a seed gives the same run on any day. */
const FIRST_EPOCH = Date.UTC(2026, 0, 1);
const QUIET_MILLISECONDS = 40;

/** Lets the bot play a captured page. Frames come as fast as the page can take them, each a sixtieth of a second. */
export async function recordPage(
  browsing: Browsing,
  cartridge: Cartridge,
  { seed, ticks, bot: name }: BotRequest,
): Promise<PageRecording> {
  const { game, version, hash } = cartridge;
  if (name !== 'random')
    throw new RetickError('bad_usage', `${game} has no bot ${quote(name)}. A captured game has only: random.`);
  return withTab(browsing, cartridge, WINDOW, async (tab) => {
    await tab.call('play', tab.url, {
      game,
      version,
      cartridge: hash,
      seed,
      epoch: FIRST_EPOCH + seed * 1000,
      playedBy: { bot: name },
    });
    const bot = new Bot(tab, guessControls(openArchive(cartridge)), createRandom(seed));
    const loading = { made: 0 };
    let moment: Pick<PageMoment, 'outcome' | 'leaks'> = { outcome: { score: 0, over: false }, leaks: [] };
    while (tab.tick < ticks && !moment.outcome.over) {
      await tab.within(awaitFiles(tab, loading));
      const toTick = Math.min(ticks, tab.tick + (await tab.within(bot.act(tab.tick))));
      const result = await tab.call('run', { toTick, show: 'none', detail: bot.wantsToLook(toTick) }, 0);
      if (result.detail) bot.look(toTick, result.detail);
      moment = result;
      tab.tick = toTick;
      if (result.hasEnded) break;
    }
    const { replay } = decodeReplay(Buffer.from(await tab.call('finish'), 'base64'));
    return { replay, outcome: moment.outcome, leaks: moment.leaks };
  });
}

/** Files come in real time. Without this wait, a game would spend much of its run on its loading screen. */
async function awaitFiles({ requests }: Tab, seen: { made: number }): Promise<void> {
  while (requests.open > 0 || seen.made < requests.made) {
    seen.made = requests.made;
    await delay(QUIET_MILLISECONDS);
  }
}
