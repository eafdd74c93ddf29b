import { Task, TaskStatus } from '@lit/task';
import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { ArrowLeftRight, Download, Link } from 'lucide';
import { messageOf, quote } from '../../../engine/base/index.ts';
import { api } from '../../client/api.ts';
import { copyLink } from '../../ui/copy-link.ts';
import { download } from '../../ui/download.ts';
import { icon } from '../../ui/icon.ts';
import { Page, setTitle } from '../../ui/page.ts';
import '../../ui/message.ts';
import { outOfRange, parseTick } from '../../parts/transport/transport.ts';
import { Follow } from '../../ui/follow.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import type { Comparison } from './comparison.ts';
import './comparison-view.ts';
import { openStored } from './open-stored.ts';
import { DEFAULT_SETTINGS, readSettings, type Settings, writeSettings } from './settings.ts';

/** Safari refuses a page that rewrites its address more than a few times a second. */
const ADDRESS_DELAY_MILLISECONDS = 350;

/** `/diff/:a/:b`: two stored replays, or with `against` one of them under other rules. */
@customElement('rt-compare-page')
export class ComparePage extends Page<'a' | 'b'> {
  static override styles = [
    baseStyles,
    css`
      .page { max-width: 1400px; padding-top: 18px; }
      h1.grow { flex-basis: 16rem; font-size: 1.3rem; }
      h1 span { font-weight: 500; }
      .loading { padding: 30vh 0; text-align: center; }
    `,
  ];

  @state() private comparison: Comparison | undefined;
  @state() private settings = DEFAULT_SETTINGS;
  @state() private notes: readonly string[] = [];
  @state() private problems: readonly string[] = [];
  private against: string | null | undefined;
  private addressTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly opening = new Task(this, { task: (_, { signal }) => this.open(signal) });

  constructor() {
    super();
    new Follow(
      this,
      () => this.comparison?.playhead,
      'change',
      () => this.notePosition(),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.opening.abort();
    this.close();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has('query')) return;
    if (this.query.get('against') === this.against) this.followAddress();
    else void this.opening.run();
  }

  override render(): TemplateResult {
    const { comparison, opening } = this;
    if (opening.status === TaskStatus.ERROR) {
      return html`<rt-message page kind="error" heading="These cannot be compared">${messageOf(opening.error)}
        <button slot="actions" @click=${() => opening.run()}>Try again</button>
        <a slot="actions" class="button" href="/library">Pick others</a>
      </rt-message>`;
    }
    if (!comparison) return html`<p class="loading muted" role="status">Loading both replays…</p>`;
    const { a, b } = this.params;
    return html`<div class="page stack">
      <div class="row">
        <h1 class="grow">Comparison <span class="muted">${comparison.sides[0].simulation.game.title}</span></h1>
        <div class="row">
          ${this.against ? nothing : html`<a class="button" href="/diff/${encodeURIComponent(b)}/${encodeURIComponent(a)}">${icon(ArrowLeftRight)}Swap</a>`}
          <button title="One HTML file that plays offline" @click=${this.exportPage}>${icon(Download)}Export</button>
          <button class="primary" @click=${() => copyLink(this.address())}>${icon(Link)}Copy link</button>
        </div>
      </div>
      ${[...this.problems, ...this.notes].map((text) => html`<rt-message kind="warning">${text}</rt-message>`)}
      <rt-comparison .comparison=${comparison} .settings=${this.settings} .seeksDivergence=${!this.query.has('t')}
        @settings=${this.noteSettings}></rt-comparison>
    </div>`;
  }

  private async open(signal: AbortSignal): Promise<void> {
    this.close();
    this.against = this.query.get('against');
    setTitle('Comparison');
    const { comparison, notes } = await openStored(this.params.a, this.params.b, this.against);
    if (signal.aborted) return comparison.close();
    Object.assign(this, { comparison, notes });
    setTitle(comparison.sides.map(({ label }) => label).join(' and '));
    this.followAddress();
  }

  private close(): void {
    this.comparison?.close();
    this.comparison = undefined;
    clearTimeout(this.addressTimer);
  }

  private followAddress(): void {
    if (!this.comparison) return;
    const { playhead } = this.comparison;
    const { settings, problems } = readSettings(this.query);
    this.comparison.shift(settings.shiftTicks);
    const typed = this.query.get('t') ?? '0';
    const tick = parseTick(typed, playhead.tickRate);
    if (tick === undefined) problems.push(`${quote(typed)} is not a tick, so this starts at the beginning.`);
    else if (tick > playhead.lastTick) problems.push(outOfRange(tick, playhead.lastTick));
    const [from, to] = (this.query.get('loop') ?? '').split('-').map((mark) => parseTick(mark, playhead.tickRate));
    playhead.setLoop(from === undefined || to === undefined ? null : { from, to });
    playhead.seek(tick ?? 0);
    Object.assign(this, { settings, problems });
  }

  private noteSettings({ detail }: CustomEvent<Settings>): void {
    history.replaceState(null, '', this.address());
    this.settings = detail;
    history.pushState(null, '', this.address());
  }

  private notePosition(): void {
    clearTimeout(this.addressTimer);
    const { pathname } = location;
    const write = (): void => {
      if (location.pathname === pathname) history.replaceState(null, '', this.address());
    };
    // While the search runs, an address without a tick still means "at the first difference".
    const { playhead, search } = this.comparison!;
    if (!playhead.playing && (playhead.tick > 0 || search.found))
      this.addressTimer = setTimeout(write, ADDRESS_DELAY_MILLISECONDS);
  }

  private address(): string {
    const { tick, loop } = this.comparison!.playhead;
    const query = new URLSearchParams([['t', String(tick)], ...writeSettings(this.settings)]);
    if (loop) query.set('loop', `${loop.from}-${loop.to}`);
    if (this.against) query.set('against', this.against);
    return `${location.pathname}?${query}`;
  }

  private async exportPage(): Promise<void> {
    const { playhead, sides } = this.comparison!;
    const query = new URLSearchParams([
      ['t', String(playhead.tick)],
      ...this.settings.ignore.map((path) => ['ignore', path]),
    ]);
    if (this.against) query.set('against', this.against);
    try {
      const response = await api().request(`/api/diff/${this.params.a}/${this.params.b}/export.html?${query}`);
      download(`${sides[0].simulation.game.id}-comparison.html`, await response.blob());
    } catch (error) {
      toast(`The comparison was not exported. ${messageOf(error)}`, 'error');
    }
  }
}
