import { html, nothing, type TemplateResult } from 'lit';
import { abridge, formatClock, messageOf, RetickError } from '../../../engine/base/index.ts';
import { RequestError, replayPath } from '../../client/api.ts';
import { desyncNotice } from '../../ui/desync-notice.ts';
import { formatNumber } from '../../ui/format.ts';
import '../../ui/message.ts';
import type { Workbench } from './workbench.ts';

const MAX_QUOTE_LENGTH = 500;

/** Why a replay did not open, as all that the page says. */
export function renderFailure(error: unknown, id: string, retry: () => void): TemplateResult {
  const tryAgain = html`<button slot="actions" @click=${retry}>Try again</button>`;
  const page = (heading: string, text: string, actions: unknown): TemplateResult =>
    html`<rt-message page kind="error" .heading=${heading}>${text}${actions}</rt-message>`;
  if (error instanceof RequestError && (error.status === 404 || error.status === 400)) {
    const text = 'Check that the whole link was copied. The replay may have been deleted, or not yet sent.';
    return page(
      'There is no such replay',
      text,
      html`${tryAgain}<a slot="actions" class="button" href="/">See the games</a>`,
    );
  }
  if (error instanceof RequestError) return page('The replay did not load', error.message, tryAgain);
  const download = html`<a slot="actions" class="button" href="${replayPath(id)}/file" download>Download the file</a>`;
  const isMissing = error instanceof RetickError && error.code === 'missing_cartridge';
  return page(isMissing ? "This replay's cartridge is missing" : 'This replay cannot be played', messageOf(error), [
    tryAgain,
    download,
  ]);
}

/** All that a viewer should know about a replay that does play. */
export function renderNotices(bench: Workbench): TemplateResult[] {
  const { info, simulation, live, problem, stalled, playhead } = bench.viewing;
  const { desync, fault, ending, lastTick, indexedTick } = simulation.progress;
  const notices: TemplateResult[] = [];
  const say = (kind: string, text: string, jump?: { label: string; tick: number }): void => {
    const action = jump && html`<button slot="actions" @click=${() => bench.visit(jump.tick)}>${jump.label}</button>`;
    notices.push(html`<rt-message .kind=${kind}>${text}${action ?? nothing}</rt-message>`);
  };
  if (bench.complaint) say('warning', bench.complaint);
  if (problem) say('error', problem);
  if (live.trouble) say('warning', live.trouble.message);
  if (stalled)
    say(
      'error',
      `The game's rules have not answered since tick ${formatNumber(indexedTick)}. One may be in an endless loop.`,
    );

  const { desyncs = [], players = [] } = info.match ?? {};
  const report = desyncNotice(
    desyncs,
    (player) => players[player]?.name,
    (tick) => bench.visit(tick),
  );
  if (report) notices.push(report);

  const cure = info.publishable ? ' The operator can add it with retick publish.' : '';
  const parting = desync ?? info.desync;
  if (parting) {
    const good = parting.lastGoodTick;
    const cause = info.standIn
      ? `The cartridge of this replay is missing, and the stand-in plays it differently.${cure}`
      : `This replay desyncs${desync?.cause ? ` at tick ${formatNumber(desync.tick)}` : ''}${info.status === 'verified' ? ' here, but not on the server' : ': it fails a checkpoint'}.`;
    const extent =
      good === null
        ? 'None of what you see is what was played.'
        : `The last good tick is ${formatNumber(good)} (${formatClock(good, playhead.tickRate)}); what follows may not be what was played.`;
    say(
      'warning',
      `${cause} ${desync?.cause ?? ''} ${extent}`,
      good === null ? undefined : { label: 'Go to the last good tick', tick: good },
    );
  } else if (info.standIn) {
    say(
      'info',
      `This replay's own cartridge is not on this server, so it plays on a stand-in with the same rules version, ${info.version}.${cure}`,
    );
  }

  if (info.unchecked && !parting)
    say(
      'info',
      'This replay is unchecked: the server has no Chromium to verify it in. Your browser checks it as it plays.',
    );

  // Anyone can write a file, so its own words are quoted, and never shown as an error.
  const claim = ending?.reason === 'fault' ? ending.message : undefined;
  const failure = fault?.message ?? (claim !== undefined && info.status === 'failed' ? info.problem : null);
  const note = simulation.header.meta?.note;
  if (typeof note === 'string' && !failure) say('info', `A note in the file: ${abridge(note, MAX_QUOTE_LENGTH)}`);
  const isCut = !ending && !live.isLive && !live.trouble && info.status !== 'recording';
  const tickBefore = { label: 'Go to the tick before', tick: fault ? fault.tick - 1 : lastTick };
  if (claim !== undefined && !failure)
    say('info', `The file says that its recording ended on an error: ${abridge(claim, MAX_QUOTE_LENGTH)}`, tickBefore);
  if (ending?.message && claim === undefined)
    say('info', `The file says that its recording ended early: ${abridge(ending.message, MAX_QUOTE_LENGTH)}`);
  if (failure) say('error', failure, tickBefore);
  else if (info.problem && info.viewCrash)
    say('warning', info.problem, { label: 'Go to the crash', tick: info.viewCrash.tick });
  else if (info.problem && !(parting && info.standIn) && !desync?.cause && !info.unchecked)
    say(info.status === 'failed' ? 'error' : 'info', info.problem);
  else if (isCut)
    say(
      'info',
      `This replay is unfinished, or its file was cut short. It plays as far as it was saved, to tick ${formatNumber(lastTick)}.`,
    );
  return notices;
}
