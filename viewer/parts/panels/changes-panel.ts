import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { messageOf } from '../../../engine/base/index.ts';
import { isMove, isPresence, presenceOf } from '../../../engine/game/index.ts';
import type { Moment, TickRecord } from '../../simulation/contract.ts';
import { formatNumber } from '../../ui/format.ts';
import { eventRow } from './event-rows.ts';
import { Panel, panelStyles } from './panel.ts';
import { changesOfTick, type TickChange } from './tick-changes.ts';
import { renderValue, summarize } from './values.ts';

const MAX_SHOWN = 150;

interface Report {
  readonly tick: number;
  /** The inputs, commands, moves and events of the tick. */
  readonly causes: readonly { readonly kind: string; readonly text: string }[];
  readonly changes: readonly TickChange[];
  readonly note?: string;
}

/** What went into the tick on screen, and what it changed. */
@customElement('rt-changes-panel')
export class ChangesPanel extends Panel {
  static override styles = [
    panelStyles,
    css`
      ul { margin: 0; padding: 4px 0; list-style: none; }
      .causes { border-bottom: 1px solid var(--rt-border); }
      .causes li { display: flex; gap: 8px; padding: 1px 14px; }
      .causes .muted { flex: 0 0 4.8em; }
      li button {
        flex-wrap: wrap; justify-content: space-between; gap: 0 10px; width: 100%; min-height: 24px; padding: 0 14px; border: 0; border-radius: 0;
        font: 0.78rem / 20px var(--rt-mono); font-variant-ligatures: none; outline-offset: -2px;
      }
      .values { display: flex; gap: 6px; min-width: 0; margin-left: auto; }
      .added { color: var(--rt-good); }
      .removed { color: var(--rt-danger); }
    `,
  ];

  @state() private report: Report | undefined;
  private isWorking = false;

  constructor() {
    super('Changes');
  }

  override willUpdate(): void {
    void this.catchUp();
  }

  override render(): TemplateResult {
    const { tick = 0, causes = [], changes = [], note } = this.report ?? {};
    const filter = this.bench.filters.changes ?? '';
    const wanted = filter.trim().toLowerCase();
    const matches = changes.filter(({ path }) => path.toLowerCase().includes(wanted));
    const surplus = matches.length - MAX_SHOWN;
    const none = changes.length > 0 ? 'No change matches.' : 'Nothing changed in this tick.';
    return html`${this.renderBar(
      html`<input class="grow" type="search" aria-label="Filter changes" placeholder="Filter by path" .value=${live(filter)} @input=${this.setFilter} />
        <span class="badge" ?hidden=${!this.report}>${formatNumber(changes.length)} in tick ${formatNumber(tick)}</span>`,
    )}
      <div class="body" tabindex="0">
        <ul class="causes" aria-label="Inputs and events" ?hidden=${causes.length === 0}>
          ${causes.slice(0, MAX_SHOWN).map(({ kind, text }) => html`<li><span class="muted">${kind}</span> <span class="clip" title=${text}>${text}</span></li>`)}
        </ul>
        <ul aria-label="Changed values" ?hidden=${matches.length === 0}>${matches.slice(0, MAX_SHOWN).map((change) => this.renderChange(change))}</ul>
        ${this.report && matches.length === 0 ? html`<p class="empty">${note ?? none}</p>` : nothing}
        ${surplus > 0 ? html`<p class="empty">And ${formatNumber(surplus)} more. Filter by path to see them.</p>` : nothing}
      </div>`;
  }

  private renderChange({ path, before, after }: TickChange): TemplateResult {
    const select = (): void => {
      this.bench.select(path);
      this.bench.showPanel('state');
    };
    let values = html`${renderValue(before)} → ${renderValue(after)}`;
    if (before === undefined) values = html`<span class="added">added</span> ${renderValue(after)}`;
    if (after === undefined) values = html`<span class="removed">removed</span> ${renderValue(before)}`;
    return html`<li><button class="quiet" @click=${select}><span class="clip">${path}</span> <span class="values">${values}</span></button></li>`;
  }

  private setFilter({ target }: Event): void {
    this.bench.filter({ changes: (target as HTMLInputElement).value });
  }

  private async catchUp(): Promise<void> {
    const { moment } = this.bench.viewing;
    if (this.isWorking || !moment || moment.state.tick === this.report?.tick) return;
    this.isWorking = true;
    const report = await this.explain(moment).catch((error) => {
      return { tick: moment.state.tick, causes: [], changes: [], note: messageOf(error) };
    });
    this.report = report;
    // Rendering asks again at once, which during play would run this without a pause.
    if (this.bench.viewing.playhead.playing) await this.updateComplete;
    this.isWorking = false;
  }

  private async explain({ state: { tick }, events }: Moment): Promise<Report> {
    const { viewing } = this.bench;
    const happened = events
      .filter((event) => event.tick === tick)
      .map((event) => eventRow(event, viewing))
      .map(({ label, detail }) => ({ kind: 'Event', text: `${label} ${detail}` }));
    if (tick === 0)
      return { tick, causes: happened, changes: [], note: 'Tick 0 is the state that the game starts in.' };
    const record = await viewing.simulation.host.tickRecord(tick);
    return { tick, causes: [...causesOf(record), ...happened], changes: changesOfTick(record) };
  }
}

const PRESENCE_CHANGES = { here: 'is here', late: 'is late, so their input is filled in', away: 'is away' };

function causesOf({ inputs, commands }: TickRecord): Report['causes'] {
  const held = inputs.map((input, player) => ({
    kind: inputs.length > 1 ? `Player ${player + 1}` : 'Input',
    text:
      Object.entries(input)
        .filter(([, value]) => value !== false)
        .map(([name, value]) => (value === true ? name : `${name} ${value}`))
        .join(', ') || 'none',
  }));
  const sent = commands
    .filter((command) => !isPresence(command))
    .map((command) => ({
      kind: !isMove(command) ? 'Command' : inputs.length > 1 ? `Move of player ${command.player + 1}` : 'Move',
      text: `${command.name} ${summarize(command.args)}`,
    }));
  const presence = presenceOf({ commands }).map(({ player, status }) => ({
    kind: 'Presence',
    text: `Player ${player + 1} ${PRESENCE_CHANGES[status]}`,
  }));
  return [...held, ...presence, ...sent];
}
