import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { Play } from 'lucide';
import { formatClock, messageOf } from '../../../engine/base/index.ts';
import type { Replay } from '../../../engine/replay/index.ts';
import { capturedPath } from '../../../server/protocol/captured.ts';
import type { GameInfo } from '../../../server/protocol/types.ts';
import { troubleMessage } from '../../parts/cards/trouble-message.ts';
import { fitFrame } from '../../stage/fit-frame.ts';
import { icon } from '../../ui/icon.ts';
import { setTitle } from '../../ui/page.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import { type CapturedGame, CapturedSession } from './captured-session.ts';
import { findingsNotice } from './findings-notice.ts';
import { followGame } from './follow-game.ts';
import { keepResult, keptResult } from './kept-result.ts';
import { playPageStyles } from './play-page-styles.ts';

/** A phone lays a page out this wide unless the page asks otherwise. A frame does not, so it is done here. */
const DESKTOP_WIDTH = 980;
const IS_TOUCH = matchMedia('(pointer: coarse)').matches;

export interface CapturedOrigin {
  readonly id: string;
  readonly title: string;
  readonly replay: Replay;
  readonly tick: number;
}

/** The play page's content for a captured game, which brings its own controls, setup and sound. */
@customElement('rt-captured-play')
export class CapturedPlay extends LitElement {
  static override styles = [
    baseStyles,
    playPageStyles,
    css`
      .screen { position: relative; height: max(240px, 100dvh - 140px); overflow: hidden; background: var(--rt-screen); color: var(--rt-on-screen); }
      .room { position: absolute; inset: 0; }
      .curtain { position: absolute; inset: 0; display: grid; place-content: center; justify-items: center; gap: 12px; background: #06090999; }
      @media (max-width: 940px) { .screen { height: max(240px, 100svh - 190px); } }
    `,
  ];

  game!: CapturedGame;
  origin: CapturedOrigin | undefined;
  @state() info: GameInfo | undefined;
  @state() private session: CapturedSession | undefined;
  @state() private failure: string | undefined;
  /** How far the replay has been played towards the take-over, from 0 to 1. */
  @state() private progress: number | undefined;
  @query('.room') private room!: HTMLElement;
  private isWide = false;
  private readonly left = new AbortController();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.left.abort();
    this.session?.close();
  }

  override async firstUpdated(): Promise<void> {
    const { signal } = this.left;
    setTitle(this.game.title);
    const resizes = new ResizeObserver(() => this.fit());
    resizes.observe(this.room);
    signal.addEventListener('abort', () => resizes.disconnect());
    addEventListener('click', (event) => this.clicked(event), { signal });
    addEventListener('keydown', (event) => this.pressed(event), { signal });
    if (!this.origin) void followGame(this.game.id, signal, (info) => this.hear(info));
    this.isWide = IS_TOUCH && !this.origin && !(await fitsPhones(this.game));
    await this.begin();
  }

  override render(): TemplateResult {
    const { session, info, origin, failure } = this;
    const ended = session?.phase === 'ended' ? { session, upload: session.upload } : keptResult();
    const hasNewerCode = info && session && info.cartridge.hash !== session.game.hash;
    return html`<div class="layout">
      <div class="main stack">
        ${session ? html`<rt-play-bar .session=${session} .upload=${session.upload} @full-screen=${this.fillScreen}></rt-play-bar>` : html`<h1>${this.game.title}</h1>`}
        ${failure ? html`<rt-message kind="error" heading=${origin ? 'There is no taking over here' : 'This game did not load'}>${failure}</rt-message>` : nothing}
        <div class="screen" ?hidden=${failure !== undefined}><div class="room"></div>${this.renderCurtain()}</div>
      </div>
      <div class="side stack">
        <p class="note muted">Your play is recorded and uploaded as you go. It stays unlisted until you publish it.</p>
        ${info?.buildError ? html`<rt-message kind="error" heading="The latest save did not load"><code>${info.buildError}</code> You are playing the files before it.</rt-message>` : nothing}
        ${findingsNotice(info?.findings ?? [])}
        ${hasNewerCode ? html`<rt-message heading="The game has changed">This run keeps the files that it began with.<button slot="actions" @click=${this.playAgain}>Restart with the new ones</button></rt-message>` : nothing}
        ${session ? troubleMessage(session.upload) : nothing}
        ${ended ? html`<rt-result-panel .session=${ended.session} .upload=${ended.upload} .parentId=${origin?.id} .isCaptured=${true} @again=${this.playAgain}></rt-result-panel>` : nothing}
        ${origin ? html`<rt-message heading="Branch">This run plays on from <a href="/r/${origin.id}?t=${origin.tick}">${origin.title}</a> at tick ${origin.tick}. You can also <a href="/play/${this.game.id}">start from the beginning</a>.</rt-message>` : nothing}
      </div>
    </div>`;
  }

  private renderCurtain(): TemplateResult | typeof nothing {
    const { session, origin, progress } = this;
    if (progress !== undefined)
      return html`<label class="curtain">Playing up to that moment<progress value=${progress}></progress></label>`;
    if (!this.isWaiting()) return nothing;
    const isPaused = session!.phase === 'paused';
    return html`<div class="curtain">
      <h2>${isPaused ? 'Paused' : `Take over at ${formatClock(origin!.tick, origin!.replay.tickRate)}`}</h2>
      <button class="primary" @click=${this.goOn}>${icon(Play)}${isPaused ? 'Continue' : 'Start'}</button>
      <p class="small">or press a key</p>
    </div>`;
  }

  private async begin(url?: string): Promise<void> {
    if (this.left.signal.aborted) return;
    const { room, origin, info } = this;
    this.session?.close();
    const session = new CapturedSession({ ...this.game, hash: info?.cartridge.hash ?? this.game.hash }, origin?.id);
    Object.assign(this, { session, failure: undefined });
    session.addEventListener('change', () => {
      if (session === this.session && session.phase === 'playing') keepResult(undefined);
      if (session.phase === 'ended' && session === this.session && this.isConnected) this.noteEnd(session);
      this.requestUpdate();
    });
    // Many games start again by loading their page again.
    session.onNavigate = (address) => this.begin(address.includes(`/${info?.cartridge.hash}/`) ? address : undefined);
    try {
      this.fit();
      await (origin ? session.replay(room, origin.replay, origin.tick, this.report) : session.play(room, url));
    } catch (error) {
      if (session === this.session) this.failure = messageOf(error);
    }
    if (session === this.session) this.progress = undefined;
  }

  private readonly report = (share: number): void => {
    this.progress = share;
    this.session!.frame.onResize = () => this.fit();
    this.fit();
  };

  private noteEnd(session: CapturedSession): void {
    if (keptResult()?.session === session) return;
    keepResult({ session, upload: session.upload });
    // The panel may be out of sight, and the game shows no sign of it.
    if (session.problem) toast(`The recording has ended. ${session.problem.message}`, 'warning');
    if (!session.problem && document.fullscreenElement) void document.exitFullscreen();
  }

  private hear(info: GameInfo): void {
    this.info = info;
    if (this.session?.phase === 'ready' && info.cartridge.hash !== this.session.game.hash) void this.begin();
  }

  private fit(): void {
    const { room, session } = this;
    if (this.origin && session?.frame) fitFrame(session.frame.element);
    const scale = this.isWide ? Math.min(1, room.parentElement!.clientWidth / DESKTOP_WIDTH) : 1;
    room.style.cssText =
      scale < 1 ? `width: ${100 / scale}%; height: ${100 / scale}%; scale: ${scale}; transform-origin: 0 0` : '';
  }

  private isWaiting(): boolean {
    const phase = this.progress === undefined && !this.failure && this.session?.phase;
    return phase === 'paused' || (phase === 'ready' && this.origin !== undefined);
  }

  private goOn(): void {
    const session = this.session!;
    if (session.phase === 'ready') session.takeOver().catch((error) => (this.failure = messageOf(error)));
    else session.resume();
    session.frame.focus();
  }

  /** After a click, keyboard focus returns to the game. Someone who used Tab keeps the focus where it is. */
  private clicked(event: MouseEvent): void {
    const isTyping = event.composedPath().some((it) => it instanceof Element && it.matches('input, select, dialog'));
    if (event.detail > 0 && !isTyping && !this.isWaiting()) this.session?.frame.focus();
  }

  /** A key that comes here has missed the game. */
  private pressed(event: KeyboardEvent): void {
    if (/^(Tab|Escape|Shift|F\d+)$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.composedPath()[0] as Element;
    if (target.matches('input, select') || (target.matches('a, button') && /^( |Enter)$/.test(event.key))) return;
    event.preventDefault();
    if (this.isWaiting()) this.goOn();
    else this.session?.frame.focus();
  }

  private playAgain(): void {
    keepResult(undefined);
    scrollTo(0, 0);
    void this.begin();
  }

  private async fillScreen(): Promise<void> {
    const screen = this.room.parentElement!;
    await screen.requestFullscreen().catch(() => toast('The browser would not go full screen.', 'warning'));
    this.session?.frame.focus();
  }
}

async function fitsPhones({ hash }: CapturedGame): Promise<boolean> {
  const page = await fetch(capturedPath(hash, 'play')).then((answer) => answer.text(), String);
  return /<meta[^>]+name=["']?viewport/i.test(page);
}
