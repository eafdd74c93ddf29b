import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { Minimize, Play } from 'lucide';
import { duplicate, messageOf, toJson } from '../../../engine/base/index.ts';
import { completeMove, type GameEvent, type Move, readMachines } from '../../../engine/game/index.ts';
import { traceInView } from '../../stage/crash.ts';
import type { Picture } from '../../stage/picture.ts';
import type { Speaker } from '../../stage/speaker.ts';
import '../../stage/stage.ts';
import { runFrames, type ShownSession } from '../../client/frames.ts';
import type { PlayerBindings } from '../../client/input/bindings.ts';
import { followPointer } from '../../client/input/pointer.ts';
import type { Stage } from '../../stage/stage.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import './command-forms.ts';
import type { CommandForms } from './command-forms.ts';
import type { Race } from './race/race.ts';
import './touch-pad.ts';
import { frameCounter } from '../../client/frame-counter.ts';

/** Two thumbs each, on one screen. */
const MAX_TOUCH_PLAYERS = 2;

/**
 * Runs a session: its frames, its devices, its picture and its sound. Its children lie over the picture, or in the slot `above`.
 * It fires `ticked`, and after the end `again`.
 */
@customElement('rt-play-screen')
export class PlayScreen extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; position: relative; flex-direction: column; gap: 14px; }
      /* Square, because games draw their scores in the corners. */
      .screen { position: relative; overflow: hidden; background: var(--rt-screen); color: var(--rt-on-screen); }
      .screen:focus-visible { outline-color: var(--rt-border-strong); outline-width: 1px; }
      /* The forms for moves must be in sight under the picture. */
      .screen.with-moves { --forms: 110px; }
      rt-stage { max-height: max(200px, 100dvh - var(--around, 160px) - var(--above, 0px) - var(--forms, 0px)); -webkit-user-select: none; user-select: none; }
      rt-stage.aimed { cursor: crosshair; touch-action: none; }
      pre { height: calc(60dvh - var(--forms, 0px)); margin: 0; padding: 18px 22px; overflow: auto; font-size: 0.8125rem; }
      .curtain {
        position: absolute; inset: 0; display: grid; place-content: center; justify-items: center; gap: 12px;
        padding: 12px; background: #060909bb; text-align: center;
      }
      ::slotted([slot='above']) { margin-bottom: -8px; }
      .pads, .leave { display: none; }
      @media (any-pointer: coarse) {
        .pads { display: grid; gap: 14px; padding-inline: var(--pad-margin, 0); }
        rt-command-forms { padding-inline: var(--pad-margin, 0); }
        :host(:fullscreen) .pads { padding: 0 12px 12px; }
        :host(:fullscreen) .leave { display: inline-flex; align-self: end; margin: 12px 12px 0; }
      }
      :host(:fullscreen) { background: var(--rt-screen); }
      :host(:fullscreen) rt-command-forms { padding: 12px; background: var(--rt-background); }
      :host(:fullscreen) .screen { flex: 1; outline: none; }
      :host(:fullscreen) rt-stage { position: absolute; height: 100%; max-height: none; }
      @media (any-pointer: coarse) and (orientation: landscape) {
        rt-stage { max-height: calc(100dvh - var(--around, 122px) - var(--above, 0px) - var(--forms, 0px) * 0.7); }
        /* The controls stand in the margins, to the left and the right of the picture. */
        :host { --pad: 132px; --keys: 84px; --left: 0px; --right: 0px; min-height: 150px; }
        :host(:fullscreen) { --left: max(12px, env(safe-area-inset-left)); --right: max(12px, env(safe-area-inset-right)); }
        .screen, rt-command-forms, ::slotted([slot='above']) { margin-inline: calc(var(--left) + var(--pad) + 12px) calc(var(--right) + var(--keys) + 12px); }
        .pads { position: absolute; inset: auto var(--right) 0 var(--left); pointer-events: none; }
        :host(:fullscreen) .pads { padding-inline: 0; }
        :host(:fullscreen) .leave { position: absolute; top: 12px; left: var(--left); margin: 0; }
      }
    `,
  ];

  @property({ attribute: false }) session!: ShownSession;
  /** Changes with the session's, so that the curtain follows it. */
  @property() phase: ShownSession['phase'] = 'ready';
  @property({ attribute: false }) players: readonly PlayerBindings[] = [];
  @property({ attribute: false }) picture: Picture | null = null;
  @property({ attribute: false }) speaker!: Speaker;
  @property({ attribute: false }) race: Race | undefined;
  @property() invitation = '';
  /** Follows the session's, like `phase`. */
  @property({ type: Boolean }) blocked = false;
  /** Measured once a second. */
  framesASecond: number | undefined;
  @query('.screen') private screen!: HTMLElement;
  @query('rt-stage') private stage!: Stage | null;
  @query('rt-command-forms') private moves!: CommandForms | null;
  @query('pre') private text!: HTMLElement | null;
  @query('[aria-live]') private narrator!: HTMLElement;
  private devices = new AbortController();
  private crashedSession: ShownSession | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.devices.abort();
    this.speaker.accompany(undefined);
  }

  override focus(): void {
    if (!this.stage?.focusView()) this.screen?.focus({ preventScroll: true });
  }

  override render(): TemplateResult {
    const { game, input } = this.session;
    const hasMoves = Object.keys(game.moves).length > 0 && this.picture?.view.moveForms !== false;
    const isAimed = this.players.some(({ pointer }) => pointer);
    const stage = html`<rt-stage class=${isAimed ? 'aimed' : ''} .picture=${this.picture} .label=${game.title} .localPlayer=${this.session.seat} .onMove=${this.move} .onError=${this.crashed}
      @pointerdown=${this.point} @pointermove=${this.point} @pointerup=${this.point} @pointercancel=${this.point} @click=${this.moveAt}></rt-stage>`;
    const pads = this.players.slice(0, MAX_TOUCH_PLAYERS).map(
      (
        _,
        player,
      ) => html`<rt-touch-pad role="group" aria-label="Touch controls for player ${(this.session.seat ?? player) + 1}"
        .input=${input} .buttons=${game.input.buttons} .player=${player}></rt-touch-pad>`,
    );
    return html`<button class="leave" @click=${() => document.exitFullscreen()}>${icon(Minimize)}Exit<span class="visually-hidden"> full screen</span></button>
      <slot name="above"></slot>
      <div class="screen ${hasMoves ? 'with-moves' : ''}" tabindex="0" role="application" aria-label="Play ${game.title}">
        ${this.picture ? stage : html`<pre tabindex="0" role="group" aria-label="The game's state"></pre>`}
        ${this.renderCurtain()}<slot></slot>
      </div>
      ${hasMoves ? html`<rt-command-forms list="moves" .session=${this.session} .disabled=${this.blocked || this.phase === 'ended'}></rt-command-forms>` : nothing}
      <div class="pads" ?hidden=${this.phase === 'ended' || game.input.buttons.length === 0}>${pads}</div>
      <div class="visually-hidden" aria-live="polite"></div>`;
  }

  override updated(changed: PropertyValues): void {
    (changed.get('speaker') as Speaker | undefined)?.stop();
    if (changed.has('session') && this.isConnected) this.attach();
    if (changed.get('phase') === 'ready' && this.phase === 'playing' && !this.moves?.matches(':focus-within'))
      this.focus();
    this.show();
  }

  /** A game that waits by itself, on its title or its own pause screen, needs no curtain. */
  private renderCurtain(): TemplateResult | typeof nothing {
    const { phase, session } = this;
    if (this.blocked) return html`<div class="curtain"><h2>Mend the setup to begin</h2></div>`;
    if ((phase !== 'ready' && phase !== 'paused') || (session.isIdle && this.picture)) return nothing;
    const resume = (): void => {
      session.resume();
      this.focus();
    };
    return html`<div class="curtain">
      <h2>${phase === 'paused' ? 'Paused' : this.invitation}</h2>
      <button class="primary" @click=${resume}>${icon(Play)}${phase === 'paused' ? 'Continue' : 'Start'}</button>
      <p class="small">or ${Object.keys(session.game.moves).length > 0 ? 'make a move' : "press any of the game's buttons"}</p>
    </div>`;
  }

  private attach(): void {
    this.devices.abort();
    this.devices = new AbortController();
    const { session, players, race } = this;
    const countFrame = frameCounter((framesASecond) => (this.framesASecond = framesASecond));
    let shownTick = session.ticks;
    const framed = (events: GameEvent[], milliseconds: number): void => {
      countFrame(milliseconds);
      if (race?.framed()) this.dispatchEvent(new Event('ticked'));
      if (session.ticks === shownTick && events.length === 0) return;
      shownTick = session.ticks;
      this.show();
      this.speaker.play(events);
      this.narrate(events);
      this.dispatchEvent(new Event('ticked'));
    };
    session.onRestart = () => this.dispatchEvent(new Event('again'));
    runFrames(session, players, { framed, stepped: race && (() => race.stepped()) }, this.devices.signal);
  }

  private show(): void {
    const { state } = this.session;
    if (this.stage && this.race) this.stage.ghost = this.race.ghostState;
    this.stage?.draw(state);
    this.speaker.accompany(this.isConnected && this.session.phase === 'playing' ? state : undefined);
    if (!this.text) return;
    const machines = Object.fromEntries(Object.entries(state.machines).map(([key, { value }]) => [key, value]));
    this.text.textContent = JSON.stringify(
      { tick: state.tick, machines, world: toJson(state.world), resources: state.resources },
      undefined,
      2,
    );
  }

  /** Milestones only: a screen reader cannot keep up with every event. */
  private narrate(events: readonly GameEvent[]): void {
    const milestone = events.findLast(({ type }) => this.session.game.milestones.includes(type));
    try {
      if (milestone) this.narrator.textContent = this.picture?.view.describe?.(milestone) ?? milestone.type;
    } catch (error) {
      this.crashed(error);
    }
  }

  private readonly move = (move: Move): void => {
    try {
      this.session.command(move);
    } catch (error) {
      toast(messageOf(error), 'warning');
    }
  };

  /** A view that fails once tends to on every frame, and a run keeps only the first. */
  private readonly crashed = (error: unknown): void => {
    const { session, picture } = this;
    if (session === this.crashedSession) return;
    this.crashedSession = session;
    const { stack, view } = traceInView(error, picture!);
    session.noteViewCrash(error, stack, view);
  };

  private moveAt(event: PointerEvent): void {
    const { session, picture } = this;
    if (!picture?.view.moveAt) return;
    try {
      const { world, machines } = duplicate(session.state);
      const display = { ...this.stage!.display, localPlayer: session.seat };
      const move = picture.view.moveAt(this.stage!.toGame(event), world, readMachines(machines), display);
      if (move) this.move(completeMove(move));
    } catch (error) {
      this.crashed(error);
      toast(messageOf(error), 'warning');
    }
  }

  private point(event: PointerEvent): void {
    followPointer(event, this.stage!, () => this.stage!.toGame(event), this.session, this.players);
  }
}
