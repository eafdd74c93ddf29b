import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { CornerDownRight } from 'lucide';
import { duplicate, messageOf } from '../../../engine/base/index.ts';
import { readMachines } from '../../../engine/game/index.ts';
import { api, RequestError } from '../../client/api.ts';
import { navigate } from '../../ui/page.ts';
import '../../stage/stage.ts';
import { Follow } from '../../ui/follow.ts';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import type { MomentLink } from '../../view.ts';
import type { Mark } from '../transport/scrubber.ts';
import type { Shortcut } from '../transport/shortcuts.ts';
import type { Viewing } from '../viewing/viewing.ts';
import { renderPanel } from './load-panels.ts';
import '../transport/transport.ts';
import { renderPreview } from '../../stage/preview.ts';
import { warmUp } from '../viewing/warm-up.ts';
import type { Workbench } from '../viewing/workbench.ts';

/** More marks than this would blur together on the scrubber. The timeline still shows them all. */
const MAX_MARKS = 400;

/** The picture with its controls. Its children join the controls. */
@customElement('rt-player')
export class Player extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: flex; flex-direction: column; min-width: 0; background: var(--rt-surface); }
      .screen { position: relative; flex: 1 1 auto; min-height: 0; overflow: hidden; border-radius: inherit; border-end-start-radius: 0; border-end-end-radius: 0; }
      rt-stage { height: var(--stage-height, 100%); max-height: var(--stage-most, none); background: var(--rt-screen); }
      :host(:fullscreen) { border: 0 !important; border-radius: 0 !important; --stage-height: 100%; --stage-most: none; }
      rt-state-panel { height: var(--stage-height, 100%); max-height: var(--stage-most, none); border-bottom: 1px solid var(--rt-border); }
      .waiting {
        position: absolute; inset: 0; display: grid; place-content: center; gap: 10px;
        background: color-mix(in srgb, var(--rt-screen) 75%, transparent); color: var(--rt-on-screen);
      }
      progress { width: 100%; accent-color: var(--rt-live); }
      .links { position: absolute; inset: auto 10px 10px; justify-content: end; pointer-events: none; }
      .links button { min-height: 30px; max-width: 100%; white-space: normal; pointer-events: auto; }
      .indexing { margin-right: 6px; font-variant-numeric: tabular-nums; }
      .edge { min-height: 28px; padding: 0 10px; margin-right: 4px; border-radius: 99px; }
      .edge::before { content: ''; width: 8px; height: 8px; border-radius: 50%; background: var(--rt-border-strong); }
      .edge.following { border-color: transparent; background: var(--rt-live-soft); color: var(--rt-live); }
      .edge.following::before { background: currentColor; }
    `,
  ];

  @property({ attribute: false }) bench!: Workbench;
  @property({ attribute: false }) shortcuts: readonly Shortcut[] = [];
  private isWarm = false;
  private readonly preview = (tick: number): unknown => renderPreview(this.bench.viewing, tick);

  constructor() {
    super();
    for (const type of ['moment', 'change']) new Follow(this, () => this.bench.viewing, type);
    // Only a jump ahead of indexing shows here before its moment does.
    const noteJump = (): unknown => this.bench.viewing.simulation.progress.done || this.requestUpdate();
    new Follow(this, () => this.bench.viewing.playhead, 'jump', noteJump);
    new Follow(this, () => this.bench.viewing.landmarks, 'change');
  }

  override updated(): void {
    const { viewing } = this.bench;
    const canvas = this.renderRoot.querySelector('rt-stage')?.canvas;
    if (this.isWarm || !viewing.simulation.progress.done || !canvas?.dataset.tick) return;
    this.isWarm = true;
    // A view that fails says so when it is on the stage.
    warmUp(viewing, canvas).catch(() => {});
  }

  override render(): TemplateResult {
    const { viewing } = this.bench;
    const { picture, moment, playhead, speaker, live, landmarks, simulation, info } = viewing;
    const { indexedTick, lastTick, done, desync, fault } = simulation.progress;
    const label = `${info.gameTitle}, score ${formatNumber(moment?.outcome.score ?? 0)}`;
    const isFarBehind = !done && lastTick - indexedTick > 5 * playhead.tickRate;
    const percent = Math.floor((100 * indexedTick) / lastTick);
    return html`<div class="screen">
        ${
          picture
            ? html`<rt-stage .picture=${picture} .state=${moment?.state} .label=${label} @click=${() => playhead.toggle()}
                @dblclick=${() => this.renderRoot.querySelector('rt-transport')?.toggleFullScreen()}></rt-stage>`
            : renderPanel('state', this.bench)
        }
        ${
          isFarBehind && playhead.tick > playhead.readyTick
            ? html`<label class="waiting">Rebuilding the game up to tick ${formatNumber(playhead.tick)}
                <progress max=${playhead.tick} value=${indexedTick}></progress></label>`
            : nothing
        }
        <div class="links row">${linksOf(viewing).map(
          (link) => html`<button @click=${() => openLink(link)}>${icon(CornerDownRight)}${link.label}</button>`,
        )}</div>
        <p class="visually-hidden" aria-live="polite">${viewing.announcement}</p>
      </div>
      <rt-transport .playhead=${playhead} .speaker=${speaker} .screen=${this} .shortcuts=${this.shortcuts} .preview=${this.preview}
        .marks=${guard([landmarks.milestones, desync?.tick, fault?.tick], () => marksOf(viewing))}>
        ${
          isFarBehind
            ? html`<span class="indexing small muted" role="progressbar" aria-label="Indexing" aria-valuenow=${percent}>Indexing ${percent}%</span>`
            : nothing
        }
        ${
          live.isLive
            ? html`<button class="edge ${live.following && live.isBeingPlayed ? 'following' : ''}" @click=${() => live.follow()}>${live.edgeLabel}</button>`
            : nothing
        }
        <slot></slot>
      </rt-transport>`;
  }
}

function marksOf({ landmarks, simulation }: Viewing): Mark[] {
  const { desync, fault } = simulation.progress;
  const marks = landmarks.milestones.length > MAX_MARKS ? [] : [...landmarks.milestones];
  if (desync) marks.push({ tick: desync.lastGoodTick ?? 0, label: 'The last good tick', tone: 'danger' });
  if (fault) marks.push({ tick: fault.tick - 1, label: 'A rule fails on the next tick', tone: 'danger' });
  return marks;
}

function linksOf({ picture, moment }: Viewing): readonly MomentLink[] {
  try {
    if (!moment || !picture?.view.links) return [];
    const { world, machines } = duplicate(moment.state);
    return picture.view.links(world, readMachines(machines)) ?? [];
  } catch (error) {
    console.warn("The view's links failed.", error);
    return [];
  }
}

async function openLink({ replay, tick }: MomentLink): Promise<void> {
  try {
    const { id } = await api().findDigest(replay);
    const route = location.pathname.startsWith('/embed/') ? 'embed' : 'r';
    navigate(`/${route}/${encodeURIComponent(id)}?t=${Number(tick)}`);
  } catch (error) {
    const isHidden = error instanceof RequestError && error.status === 404;
    toast(isHidden ? 'That replay is unlisted, or not on this server.' : messageOf(error), 'warning');
  }
}
