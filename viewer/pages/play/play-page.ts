import { html, noChange, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { CalendarDays } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { InputLayout } from '../../../engine/game/index.ts';
import { boardPath } from '../../parts/cards/board-path.ts';
import { troubleMessage } from '../../parts/cards/trouble-message.ts';
import { formatDay } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { navigate, Page, setTitle } from '../../ui/page.ts';
import { QueryReader } from '../../ui/query-reader.ts';
import '../../ui/message.ts';
import { seatCounts, seatsField } from '../../ui/seats-field.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import type { CartridgeInPlay } from './cartridge-in-play.ts';
import './command-forms.ts';
import './controls-list.ts';
import { findingsNotice } from './findings-notice.ts';
import './inheritance-field.ts';
import { keepResult, keptResult } from './kept-result.ts';
import { linksNow } from './play-links.ts';
import './play-bar.ts';
import { playPageStyles } from './play-page-styles.ts';
import './rank-warning.ts';
import './result-panel.ts';
import { newRoomField } from './new-room.ts';
import type { Race } from './race/race.ts';
import type { Run, Session } from './run.ts';
import './screen.ts';
import type { PlayScreen } from './screen.ts';
import './setup-form.ts';
import type { Choices, SetupForm } from './setup-form.ts';
import { type Origin, Visit } from './visit.ts';

/** Often enough for a clock in seconds, and far less work than every frame. */
const REFRESH_MILLISECONDS = 200;
const IS_TOUCH = matchMedia('(pointer: coarse)').matches;

@customElement('rt-play-page')
export class PlayPage extends Page<'game'> {
  static override styles = [baseStyles, playPageStyles];

  private visit!: Visit;
  private refresh: ReturnType<typeof setTimeout> | undefined;
  @query('rt-play-screen') private screen!: PlayScreen | null;
  @query('rt-setup-form') private form!: SetupForm;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.visit?.leave();
  }

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has('query')) return;
    this.visit?.leave();
    this.visit = new Visit(this, () => this.readChoices());
    void this.visit.open(this.params.game, this.query);
  }

  override updated(): void {
    const { cartridge, run } = this.visit;
    if (!this.isConnected || !cartridge) return;
    setTitle(cartridge.game.title);
    if (run && location.pathname.startsWith('/play/')) keepResult(this.endedRun());
    if (run?.session.phase === 'ended' && document.fullscreenElement) void document.exitFullscreen();
  }

  override render(): TemplateResult {
    const { cartridge, run, failure, progress, origin, challenge, race, captured } = this.visit;
    if (captured) return html`${captured}`;
    if (failure !== undefined) {
      const heading = this.query.has('race') ? 'This run cannot be raced' : 'This game did not load';
      return html`<rt-message page kind="error" heading=${this.query.has('from') ? 'There is no taking over here' : heading}>
        ${failure}<a slot="actions" class="button" href="/">See the games</a>
      </rt-message>`;
    }
    if (!cartridge) {
      return html`<label class="loading muted">
        ${progress === undefined ? 'Loading the game' : 'Playing up to that moment'}<progress value=${progress ?? nothing}></progress>
      </label>`;
    }
    const ended = this.endedRun();
    const isFixed = origin ?? challenge;
    return html`<div class="layout">
      <div class="main stack">
        ${run ? this.renderRun(run, cartridge) : html`<h1>${cartridge.game.title}</h1>`}
        ${run ? nothing : this.renderRefusal()}
      </div>
      <div class="side stack" @click=${this.clickedPanels}>
        <p class="note muted">Your play is recorded and uploaded as you go. It stays unlisted until you publish it.</p>
        ${run && run.session.phase !== 'ended' ? html`<rt-rank-warning .run=${run} ?next=${ended !== undefined} ?ready=${run.session.phase === 'ready'}></rt-rank-warning>` : nothing}
        ${this.renderNotices()}
        ${ended ? this.renderResult(ended) : nothing}
        <div class="card panels">
          ${race ? this.renderRace(race) : nothing}
          ${isFixed ? nothing : this.renderDaily()}
          ${isFixed ? nothing : this.renderSeats(cartridge)}
          ${isFixed || this.visit.daily ? nothing : newRoomField(cartridge.game, () => this.readChoices())}
          ${run && hasControls(cartridge.game.input) ? panel('Controls', !IS_TOUCH, html`<rt-controls-list .session=${run.session} .players=${run.session.bindings} .hasPicture=${cartridge.picture !== null}></rt-controls-list>`) : nothing}
          ${origin ? this.renderOrigin(origin) : nothing}
          ${isFixed ? nothing : this.renderSetup(cartridge)}
          ${run && Object.keys(cartridge.game.commands).length > 0 ? panel('Debug commands', false, html`<rt-command-forms .session=${run.session} .disabled=${run.session.phase === 'ended'} @sent=${this.focusScreen}></rt-command-forms>`) : nothing}
        </div>
      </div>
    </div>`;
  }

  private renderRun({ session, upload }: Run, { picture, speaker }: CartridgeInPlay): TemplateResult {
    const { origin, race } = this.visit;
    const invitation = origin
      ? `${origin.isResume ? 'Resume' : 'Take over'} at ${formatClock(origin.keyframe.state.tick, session.game.tickRate)}`
      : 'Ready';
    // After a click, keyboard focus returns to the game. Someone who used Tab keeps the focus where it is.
    const clicked = ({ detail }: MouseEvent): unknown => detail > 0 && session.phase !== 'ended' && this.focusScreen();
    return html`<rt-play-bar .session=${session} .upload=${upload} .speaker=${speaker} .framesASecond=${this.screen?.framesASecond} @click=${clicked} @full-screen=${this.fillScreen}></rt-play-bar>
      <rt-play-screen .session=${session} .phase=${session.phase} .players=${session.bindings} .picture=${picture} .speaker=${speaker}
        .race=${race} .invitation=${invitation} .blocked=${session.isBlocked} @again=${this.playAgain} @ticked=${this.refreshSoon}>
        ${race ? html`<rt-race-bar slot="above" .race=${race}></rt-race-bar>` : nothing}
      </rt-play-screen>
      <rt-play-links .links=${linksNow(session, picture)}></rt-play-links>`;
  }

  private renderNotices(): TemplateResult {
    const { info, run, hasNewerCode } = this.visit;
    const reader = new QueryReader(this.query, ['from', 't', 'players', 'race', 'daily', 'inherit']);
    const { seats } = this.visit.cartridge!.game;
    if (['from', 'race', 'daily', 'inherit'].filter((name) => this.query.has(name)).length > 1)
      reader.ignore('A run takes only one of from, race, daily and inherit. The first of those counts.');
    if (!this.visit.origin && !this.visit.challenge) reader.choice('players', seatCounts(seats).map(String));
    else if (this.query.has('players'))
      reader.ignore(`A run that ${this.visit.origin ? 'plays on from' : 'races'} a replay has its players.`);
    if (this.query.get('t') && !this.query.get('from')) reader.ignore('A tick, t, needs a replay to play on from.');
    return html`${reader.notice()}
      ${info?.buildError ? html`<rt-message kind="error" heading="The latest save did not build"><code>${info.buildError}</code> You are playing the build before it.</rt-message>` : nothing}
      ${findingsNotice(info?.findings ?? [])}
      ${hasNewerCode ? html`<rt-message heading="The game has changed">This run keeps the rules that it began with. The next one gets the new code.</rt-message>` : nothing}
      ${run ? troubleMessage(run.upload) : nothing}`;
  }

  private renderRefusal(): TemplateResult | typeof nothing {
    const { refusal } = this.visit;
    return refusal ? html`<rt-message kind="error" heading="The run cannot begin">${refusal}</rt-message>` : nothing;
  }

  /** After Back, that is the run before, until the new one starts. */
  private endedRun(): Run<Session> | undefined {
    const { run } = this.visit;
    if (run?.session.phase === 'ready') return keptResult();
    return run?.session.phase === 'ended' ? run : undefined;
  }

  private renderResult({ session, upload }: Run<Session>): TemplateResult {
    const { origin, race } = this.visit;
    return html`<rt-result-panel .session=${session} .upload=${upload} .parentId=${origin?.id} .rivalId=${race?.rival.id} @again=${this.playAgain}>
      ${race ? html`<rt-race-result .race=${race} .outcome=${session.outcome}></rt-race-result>` : nothing}
    </rt-result-panel>`;
  }

  private renderRace(race: Race): TemplateResult {
    const { rival, session } = race;
    const { id, version, inherit } = session.game;
    const content = html`<div class="stack">
      <rt-split-list .race=${race}></rt-split-list>
      <p class="muted small">
        You play the seed and setup of <a href="/r/${rival.id}">this run</a>${inherit?.sources(rival.replay.setup).length ? ', with its ancestors' : ''}.
        Time in menus does not count.
        ${this.visit.hasNewerRules ? html`It was played under the earlier rules version ${version}, so you play that, and rank on its leaderboard. You can also <a href="/play/${id}">play today's rules</a>.` : nothing}
        ${rival.scout.isBroken ? 'Its replay does not play to the end here, so its ghost stops early.' : nothing}
      </p>
    </div>`;
    return panel('Beat this run', true, content);
  }

  private renderDaily(): TemplateResult {
    const { game } = this.params;
    const { daily, seated: players } = this.visit;
    return html`<div class="daily">${
      daily
        ? html`<div><h3>Daily seed</h3><p class="muted small">${formatDay(daily.day)}</p></div>
          <a class="small" href=${boardPath({ game, players, day: daily.day })}>The day's leaders</a>`
        : html`<a class="button grow" href="/play/${game}?daily${players > 1 ? `&players=${players}` : ''}">${icon(CalendarDays)}Play the daily seed</a>`
    }</div>`;
  }

  private renderSeats({ game: { seats } }: CartridgeInPlay): TemplateResult | typeof nothing {
    if (seats.min === seats.max) return nothing;
    const { visit } = this;
    const session = visit.run?.session;
    const choose = async (players: number): Promise<void> => {
      visit.players = players;
      // So that a reload keeps the number.
      history.replaceState(history.state, '', `?${visit.daily ? 'daily&' : ''}players=${players}`);
      this.requestUpdate();
      await visit.refresh();
      this.focusScreen();
    };
    const isUnderWay = session?.phase === 'playing' || session?.phase === 'paused';
    const isForNextRun = isUnderWay && session.bindings.length !== visit.seated;
    return html`<div class="seats stack">${seatsField(seats, visit.seated, choose)}
      ${isForNextRun ? html`<button @click=${this.playAgain}>Restart with ${visit.seated === 1 ? 'one player' : `${visit.seated} players`}</button>` : nothing}
    </div>`;
  }

  private renderSetup({ game }: CartridgeInPlay): TemplateResult {
    const { pastRuns, run, refusal, daily } = this.visit;
    const inherit = daily ? undefined : game.inherit;
    const isUnderWay = run?.session.phase === 'playing' || run?.session.phase === 'paused';
    const edited = (): unknown => this.visit.refresh();
    const content = html`<div class="stack">
      ${inherit ? html`<rt-inheritance-field .inherit=${inherit} .runs=${pastRuns} @edit=${edited}></rt-inheritance-field>` : nothing}
      <rt-setup-form .game=${game} ?seeded=${daily !== undefined} @edit=${edited}></rt-setup-form>
      ${run ? this.renderRefusal() : nothing}
      ${isUnderWay ? html`<button @click=${this.playAgain}>Restart with this setup</button>` : nothing}
    </div>`;
    return panel('Setup', refusal !== undefined || inherit !== undefined, content);
  }

  private renderOrigin({ id, title, keyframe, isResume }: Origin): TemplateResult {
    const { tick } = keyframe.state;
    const content = html`<p class="small">
      This run plays on from <a href="/r/${id}?t=${tick}">${title}</a> at tick ${tick}, under that replay's rules. You can
      also <a href="/play/${this.params.game}">start from the beginning</a>.
    </p>`;
    return panel(isResume ? 'Resumed run' : 'Branch', true, content);
  }

  private async readChoices(): Promise<Choices> {
    await this.updateComplete;
    await this.form.updateComplete;
    return this.form.choices;
  }

  private async playAgain(): Promise<void> {
    if (this.visit.origin?.isResume) navigate(`/play/${this.params.game}`, { replace: true });
    else await this.visit.begin();
    keepResult(undefined);
    this.requestUpdate();
    await this.updateComplete;
    this.focusScreen();
    scrollTo(0, 0);
  }

  /** Otherwise Space would go on toggling whatever was clicked. */
  private clickedPanels(event: MouseEvent): void {
    const isToggle = (target: EventTarget): boolean =>
      target instanceof Element && target.matches('summary, [type=checkbox]');
    if (event.detail > 0 && event.composedPath().some(isToggle)) this.focusScreen();
  }

  private focusScreen(): void {
    this.screen?.focus();
  }

  private async fillScreen(): Promise<void> {
    await this.screen?.requestFullscreen().catch(() => toast('The browser would not go full screen.', 'warning'));
    this.focusScreen();
  }

  private refreshSoon(): void {
    this.refresh ??= setTimeout(() => {
      this.refresh = undefined;
      this.requestUpdate();
    }, REFRESH_MILLISECONDS);
  }
}

function hasControls({ buttons, axes }: InputLayout): boolean {
  return buttons.length + Object.keys(axes).length > 0;
}

/** `opens` can open a panel, but only the player closes one. */
function panel(heading: string, opens: boolean, content: TemplateResult): TemplateResult {
  return html`<details .open=${opens || noChange}><summary><h2>${heading}</h2></summary>${content}</details>`;
}
