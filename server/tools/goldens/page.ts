// Makes and judges the goldens of a captured game.
import { RetickError } from '../../../engine/base/index.ts';
import { listChanges, parseIgnored } from '../../../engine/diff/index.ts';
import type { Replay } from '../../../engine/replay/index.ts';
import { describeDesync } from '../../base/text.ts';
import { comparePages, ownEvents } from '../../headless/compare.ts';
import { keepPictures } from '../../headless/pictures.ts';
import { type Played, pageLogOf, playPage } from '../../headless/play.ts';
import { recordPage } from '../../headless/record.ts';
import type { Browsing } from '../../headless/tab.ts';
import { type Capture, type CaptureJob, summarize } from './capture.ts';
import type { Judgement, Trial } from './judge.ts';
import { Tally } from './tally.ts';

/** A run that still holds keeps its log. Any other is played again by its bot, or else gets new checkpoints. */
export async function capture({ cartridge, script, reach, afresh }: CaptureJob, browsing: Browsing): Promise<Capture> {
  const log = pageLogOf(script);
  const { seed, ticks, playedBy, parent, ending = { reason: 'quit' } } = script;
  let replay: Replay = { ...(script as Replay), cartridge: cartridge.hash, ending };
  let played = await playPage(browsing, cartridge, log, { checkpoints: true });
  if (played.desync && afresh && typeof playedBy === 'object' && !parent) {
    ({ replay } = await recordPage(browsing, cartridge, { seed, ticks, bot: playedBy.bot }));
    played = await playPage(browsing, cartridge, pageLogOf(replay));
  } else if (played.desync) {
    replay = { ...replay, checkpoints: [replay.checkpoints[0]!, ...played.checkpoints!] };
    played = await playPage(browsing, cartridge, pageLogOf(replay));
  }
  if (played.desync)
    throw new RetickError(
      'rule_fault',
      `It does not play the same twice: ${describeDesync(played.desync)}. Run retick doctor.`,
    );
  const tally = tallyOf(played, reach ?? []);
  const ownTypes = [...new Set(ownEvents(played.events).map(({ type }) => type))].sort();
  return summarize(replay, played.outcome, tally, reach, ownTypes);
}

export async function judge(
  { replay, reach, outcome, current, frozen, ignore }: Trial,
  browsing: Browsing,
): Promise<Judgement> {
  const log = pageLogOf(replay);
  // Checkpoints stand a second apart, so changed code is compared with the old on every frame.
  const compared =
    frozen && frozen.hash !== current.hash
      ? await comparePages(
          browsing,
          { cartridge: frozen, log },
          { cartridge: current, log },
          { ignore, pictures: true },
        )
      : undefined;
  const played = compared?.b ?? (await playPage(browsing, current, log));
  const { missing: unreached, coverage } = tallyOf(played, reach);
  const end = { expected: { ticks: replay.ticks, outcome }, actual: { ticks: played.tick, outcome: played.outcome } };
  const failure = { ok: false, changes: [], kind: null, unreached, coverage, end };

  // Where the old code fails too, a difference between the two says nothing about the change.
  const desync = compared ? compared.a.desync : played.desync;
  if (compared?.difference && compared.difference.tick <= (desync?.lastGoodTick ?? (desync ? 0 : Infinity))) {
    const { tick, changes, kind, pictures } = compared.difference;
    const kept = pictures && (await keepPictures(pictures, { a: 'expected', b: 'actual' }));
    return { ...failure, tick, changes, kind, ...(kept && { pictures: kept }) };
  }
  if (desync) {
    const why = frozen
      ? 'The code that recorded it fails there too. Run retick doctor.'
      : `Its cartridge ${replay.cartridge?.slice(0, 12)} is missing, so the exact frame is unknown.`;
    return { ...failure, tick: desync.tick, problem: `${describeDesync(desync)}. ${why}` };
  }
  const changes = listChanges({ outcome }, { outcome: played.outcome }, parseIgnored(ignore));
  if (changes.length > 0) return { ...failure, tick: played.tick, changes, kind: 'behaviour' };
  return { ok: unreached.length === 0, tick: null, changes: [], kind: null, unreached, coverage };
}

function tallyOf({ events }: Played, reach: readonly string[]): Tally {
  const tally = new Tally({ machines: {} }, reach);
  tally.onEvents(events);
  return tally;
}
