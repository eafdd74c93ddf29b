// What the replay commands ask of a captured game: the browser's side of ../tasks.ts.
import { isDeepStrictEqual } from 'node:util';
import { RetickError } from '../../engine/base/index.ts';
import { parseIgnored } from '../../engine/diff/index.ts';
import { checkSeats, ONE_SEAT, type State } from '../../engine/game/index.ts';
import type { Script } from '../../engine/replay/index.ts';
import type { Desync, RecordOptions } from '../../engine/run/index.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { comparePages } from '../headless/compare.ts';
import { keepPictures } from '../headless/pictures.ts';
import { pageLogOf, playPage } from '../headless/play.ts';
import { recordPage } from '../headless/record.ts';
import type { Browsing } from '../headless/tab.ts';
import type { Compared, Playable, Recorded, Verified } from './tasks.ts';

export async function record(
  { cartridge, options }: { cartridge: Cartridge; options: RecordOptions },
  browsing: Browsing,
): Promise<Recorded> {
  if (Object.keys(options.setup ?? {}).length > 0 || options.commands?.length)
    throw new RetickError('bad_usage', `${cartridge.game} is a captured game, so it has no setup and no commands.`);
  checkSeats({ id: cartridge.game, seats: ONE_SEAT }, options.players);
  const { replay, outcome } = await recordPage(browsing, cartridge, options);
  return { replay, outcome };
}

export async function verify(
  { cartridge, replay, keepEvents }: Playable & { keepEvents?: boolean },
  browsing: Browsing,
): Promise<Verified> {
  const log = pageLogOf(replay);
  const { tick: ticks, outcome, desync, events } = await playPage(browsing, cartridge, log);
  return { ok: !desync, ticks, outcome, desync, tickRate: log.header.tickRate, events: keepEvents ? events : [] };
}

/** The world is what the game gives to `retick.state`. The page's text stands beside it, for a game that gives nothing. */
export async function state(
  { cartridge, replay, tick }: Playable & { tick: number },
  browsing: Browsing,
): Promise<{ state: Partial<State>; desync?: Desync }> {
  const played = await playPage(browsing, cartridge, pageLogOf(replay), { toTick: tick, detail: true });
  const shown = { tick, machines: {}, world: played.state ?? null, text: played.detail?.text };
  return { state: shown, desync: played.desync };
}

export async function diff(
  { a, b, ignore }: { a: Playable; b: Playable; ignore?: readonly string[] },
  browsing: Browsing,
): Promise<Compared> {
  const [one, other] = [a, b].map(({ cartridge, replay }) => ({ cartridge, log: pageLogOf(replay) }));
  const compared = await comparePages(browsing, one!, other!, { ignore, pictures: true });
  const inputTick = firstOtherInput(a.replay, b.replay);
  if (!compared.difference) return { same: true, tick: null, changes: [], cause: null, inputTick, kind: null };
  const { tick, changes, kind, byLength, pictures } = compared.difference;
  const causes = {
    length: byLength,
    seed: a.replay.seed !== b.replay.seed,
    input: inputTick !== null && inputTick <= tick,
    // The start time and the window are a page's setup.
    setup: !isDeepStrictEqual(a.replay.meta?.capture, b.replay.meta?.capture),
  };
  const endOf = (side: 'a' | 'b') => ({ ticks: compared[side].tick, outcome: compared[side].outcome });
  return {
    same: false,
    tick,
    changes,
    cause: (Object.keys(causes) as (keyof typeof causes)[]).find((cause) => causes[cause]) ?? 'rules',
    inputTick,
    kind,
    ends: { a: endOf('a'), b: endOf('b') },
    ...(pictures && { pictures: await keepPictures(pictures, { a: 'a', b: 'b' }) }),
  };
}

/** The paths that are in none of the run's samples. */
export async function unmatched(
  { cartridge, replay, paths }: Playable & { paths: readonly string[] },
  browsing: Browsing,
): Promise<string[]> {
  const { samples, events, outcome } = await playPage(browsing, cartridge, pageLogOf(replay), { sampleEvery: 1 });
  const facts = [...samples.map(({ state }) => ({ world: state })), { random: 0, events, outcome }];
  return paths.filter((path) => !facts.some((fact) => holds(fact, parseIgnored([path])[0]!)));
}

function holds(value: unknown, [step, ...rest]: readonly string[]): boolean {
  if (step === undefined) return value !== undefined;
  return (
    Object(value) === value &&
    Object.entries(value as object).some(([key, inner]) => (step === '*' || step === key) && holds(inner, rest))
  );
}

function firstOtherInput(a: Script, b: Script): number | null {
  const ticks = (['inputs', 'commands'] as const).map((list) => {
    const index = a[list].findIndex((entry, at) => !isDeepStrictEqual(entry, b[list][at]));
    const at = index < 0 ? a[list].length : index;
    return Math.min(a[list][at]?.tick ?? Infinity, b[list][at]?.tick ?? Infinity);
  });
  return Math.min(...ticks) <= Math.min(a.ticks, b.ticks) ? Math.min(...ticks) : null;
}
