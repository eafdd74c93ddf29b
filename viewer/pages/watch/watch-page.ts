import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { Braces, ChartLine, ChartNoAxesGantt, Diff, type IconNode, List, Workflow } from 'lucide';
import { renderPanel } from '../../parts/player/load-panels.ts';
import { renderNotices } from '../../parts/viewing/notices.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import '../../parts/player/player.ts';
import './replay-header.ts';
import { ReplayPage } from '../../parts/player/replay-page.ts';
import type { Shortcut } from '../../parts/transport/shortcuts.ts';
import { keepFocus } from '../../parts/transport/transport.ts';
import type { PanelName, Workbench } from '../../parts/viewing/workbench.ts';

const TOOLS: readonly { name: PanelName; label: string; shape: IconNode; key: string; isWide?: true }[] = [
  { name: 'events', label: 'Events', shape: List, key: 'e' },
  { name: 'state', label: 'State', shape: Braces, key: 's' },
  { name: 'changes', label: 'Changes', shape: Diff, key: 'c' },
  { name: 'machines', label: 'Machines', shape: Workflow, key: 'd' },
  { name: 'timeline', label: 'Timeline', shape: ChartNoAxesGantt, key: 't', isWide: true },
  { name: 'plots', label: 'Plots', shape: ChartLine, key: 'g', isWide: true },
];

/** `/r/:id`: a video player, with a debugger's panels around it. */
@customElement('rt-watch-page')
export class WatchPage extends ReplayPage {
  static override styles = [
    baseStyles,
    css`
      :host { display: block; }
      :not(:defined) { display: none; }
      .bench { display: flex; flex-direction: column; gap: 10px; padding: 12px min(var(--rt-gutter), 20px) 14px; }
      .desk, .wide { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; }
      rt-player { --stage-height: auto; --stage-most: 62dvh; }
      /* A game's HUD reaches into the picture's corners. */
      rt-player.card { border-start-start-radius: 3px; border-start-end-radius: 3px; }
      .side { display: grid; grid-template-columns: minmax(0, 1fr); grid-auto-rows: min(400px, 80dvh); gap: 10px; }
      .side > * { overflow: hidden; }
      .tools { display: flex; gap: 2px; }
      .tools button { flex: 1; flex-direction: column; gap: 3px; min-width: 0; padding: 8px 0 6px; font-size: 0.6875rem; }
      .tools button[aria-pressed='false'] { color: var(--rt-muted); }
      .tools .icon { font-size: 1rem; }
      @media (min-width: 900px) and (min-height: 560px) {
        .bench { min-height: calc(100dvh - var(--rt-header-height)); }
        .desk {
          flex: 1; gap: 0; --side-width: clamp(340px, 30vw, 520px);
          grid-template: 'player side tools' minmax(300px, 1fr) 'wide wide wide' auto / minmax(0, 1fr) auto 72px;
        }
        .desk:has(rt-machines-panel) { --side-width: clamp(340px, 40vw, 760px); }
        rt-player { grid-area: player; contain: size; --stage-height: 100%; --stage-most: none; }
        .side {
          grid-area: side; contain: size; width: var(--side-width); margin-left: 10px;
          grid-auto-rows: minmax(230px, 1fr); overflow-y: auto;
        }
        .wide { grid-area: wide; margin-top: 10px; }
        .tools { grid-area: tools; flex-direction: column; margin-left: 10px; }
        .tools button { flex: none; }
        /* Two panels need the page's whole height, so the timeline makes way. */
        .desk.tall { grid-template-areas: 'player side tools' 'wide side tools'; }
      }
      @media (min-width: 1180px) and (min-height: 560px) {
        .bench > .desk.crowded { --side-width: clamp(580px, 48vw, 1040px); }
        .crowded .side { grid-template-columns: repeat(2, minmax(0, 1fr)); }
        .crowded .side > :last-child:nth-child(3) { grid-area: 2 / 1 / 3 / 3; }
      }
    `,
  ];

  private shortcuts: readonly Shortcut[] | undefined;
  private lateNotices: Promise<unknown> | undefined;

  override updated(): void {
    // The replay plays without them, so a failure needs no message.
    if (this.bench?.viewing.moment) this.lateNotices ??= import('./late-notices.ts').catch(() => {});
  }

  protected usualPanels(): PanelName[] {
    return matchMedia('(min-width: 900px) and (min-height: 680px)').matches ? ['timeline', 'events'] : [];
  }

  protected playsAtOnce(): boolean {
    return !matchMedia('(prefers-reduced-motion: reduce)').matches;
  }

  protected renderHeader(bench: Workbench): TemplateResult {
    return html`<rt-replay-header .bench=${bench}></rt-replay-header>`;
  }

  protected renderBench(bench: Workbench): TemplateResult {
    const { viewing, panels } = bench;
    const hasMachines = Object.keys(viewing.simulation.game.machines).length > 0;
    // Without a view, the state stands where the picture would.
    const tools = TOOLS.filter(({ name }) => (name === 'state' ? viewing.picture : name !== 'machines' || hasMachines));
    const open = tools.filter(({ name }) => panels.includes(name));
    const side = open.filter(({ isWide }) => !isWide);
    const wide = open.filter(({ isWide }) => isWide);
    // Panels wait for the first picture, which so has the network to itself.
    const renderAll = (list: typeof open): unknown =>
      viewing.moment
        ? repeat(
            list,
            ({ name }) => name,
            ({ name }) => renderPanel(name, bench, 'card'),
          )
        : nothing;
    this.shortcuts ??= shortcutsOf(bench, tools);
    // Any click may lead to another page, and Back should then return to this tick.
    return html`<div class="bench" @click=${{ handleEvent: () => bench.addressBar.save(), capture: true }}>
      ${this.renderHeader(bench)}
      ${renderNotices(bench)}
      <rt-address-notice .query=${this.query}></rt-address-notice>
      <rt-new-rules .viewing=${viewing}></rt-new-rules>
      <div class="desk ${side.length > 1 ? 'tall' : ''} ${side.length > 2 ? 'crowded' : ''}">
        <rt-player class="card" .bench=${bench} .shortcuts=${this.shortcuts}></rt-player>
        <div class="tools" role="group" aria-label="Panels" @mousedown=${keepFocus}>
          ${tools.map(
            ({ name, label, shape, key }) =>
              html`<button class="quiet" title="${label} (${key.toUpperCase()})" aria-pressed=${panels.includes(name)}
                @click=${() => bench.showPanel(name, !panels.includes(name))}>${icon(shape)}${label}</button>`,
          )}
        </div>
        <div class="side" ?hidden=${side.length === 0}>${renderAll(side)}</div>
        <div class="wide" ?hidden=${wide.length === 0}>${renderAll(wide)}</div>
      </div>
    </div>`;
  }
}

function shortcutsOf(bench: Workbench, tools: typeof TOOLS): Shortcut[] {
  const { playhead, landmarks } = bench.viewing;
  return [
    {
      keys: ['p', 'n'],
      shown: ['P', 'N'],
      does: 'Previous or next marker',
      run({ key }) {
        // While playing, the marker just passed is not the one that is meant.
        const before = playhead.tick - (playhead.playing ? playhead.tickRate : 0);
        const mark = /n/i.test(key)
          ? landmarks.milestones.find(({ tick }) => tick > playhead.tick)
          : landmarks.milestones.findLast(({ tick }) => tick < before);
        if (mark) playhead.seek(mark.tick);
      },
    },
    {
      keys: ['-', '+', '='],
      shown: ['-', '+'],
      does: 'Zoom the timeline',
      run: ({ key }) => bench.zoomBy(key === '-' ? 0.5 : 2),
    },
    {
      keys: tools.map(({ key }) => key),
      shown: tools.map(({ key }) => key.toUpperCase()),
      does: tools.map(({ label }) => label).join(', '),
      run(event) {
        const { name } = tools.find(({ key }) => key === event.key.toLowerCase())!;
        bench.showPanel(name, !bench.panels.includes(name));
      },
    },
  ];
}
