import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { MapPin, SearchX } from 'lucide';
import { MAX_INSIGHT_TEXT_LENGTH } from '../../../server/protocol/constants.ts';
import type { HeatMap, HeatQuery, RunSummary } from '../../../server/protocol/types.ts';
import { selectField } from '../../ui/select.ts';
import { baseStyles } from '../../ui/styles.ts';
import { type Address, change } from './address.ts';
import { type Backdrop, backdropOf, positionsIn, sampleOf } from './backdrop.ts';
import { Figures, isPartial } from './figures.ts';
import { heatStyles, renderHeat } from './heat-picture.ts';
import {
  kindChoices,
  kindsIn,
  likeliestKind,
  renderEmpty,
  renderHeading,
  renderIfPartial,
  renderPairs,
  renderSideName,
  renderTally,
  sectionStyles,
  WAITING,
} from './parts.ts';
import { Section } from './section.ts';

const MAX_PATH_BUTTONS = 3;
const GROUNDS = Object.entries({ '': "The game's picture", plain: 'Plain' });

type Query = HeatQuery & { readonly isGuessed: boolean };
/** `isFitted`: the positions did not lie in the picture, so the area is one around them. */
type Answer = HeatMap & { readonly isFitted: boolean };

/** Where an event happens, or where something in the world spends its time. */
@customElement('rt-heat-section')
export class HeatSection extends Section {
  static override styles = [
    baseStyles,
    sectionStyles,
    heatStyles,
    css`form input { width: 15rem; font-family: var(--rt-mono); }`,
  ];

  @state() private paths: readonly string[] = [];
  /** By side and cartridge. Undefined while it is on its way. */
  private readonly backdrops = new Map<string, Backdrop | undefined>();
  private readonly closing = new AbortController();
  private readonly maps = new Figures<Query, Answer>(this, async (client, { isGuessed, ...query }) => {
    const heat = await client.getInsight(this.game, 'heat', query);
    if (!isGuessed || fitsPicture(heat)) return { ...heat, isFitted: false };
    const unbounded = { ...query, width: undefined, height: undefined, follow: true };
    return { ...(await client.getInsight(this.game, 'heat', unbounded)), isFitted: true };
  });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.closing.abort();
  }

  override willUpdate(): void {
    const { sides } = this.address;
    const backdrops = this.summaries.map((summary, index) => this.backdropFor(summary, index));
    const source = this.source();
    if (!source.event && !source.path) this.maps.ask([]);
    else if (backdrops.every(Boolean)) {
      const areaOf = ({ area, isDeclared }: Backdrop) => ({ ...area, isGuessed: area !== undefined && !isDeclared });
      this.maps.ask(sides.map((side, index) => ({ ...side, ...source, ...areaOf(backdrops[index]!) })));
    }
  }

  override render(): TemplateResult {
    const { event, where = [], path } = this.source();
    const kinds = kindsIn(this.summaries).filter(({ hasPosition }) => hasPosition);
    const choices = [...(event ? [] : [['', 'None'] as const]), ...kindChoices(kinds, event)];
    const fields = kinds.find(({ type }) => type === event)?.fields ?? [];
    const submit = (submitted: SubmitEvent): void => {
      submitted.preventDefault();
      samplePath(String(new FormData(submitted.target as HTMLFormElement).get('path')).trim());
    };
    return html`<section class="card stack" aria-labelledby="title">
      ${renderHeading('Heat map', 'Where an event happens, or where something spends its time. A spot opens its earliest moment.')}
      <div class="controls row">
        ${kinds.length > 0 || event ? selectField('Event', choices, event ?? '', (type) => change({ event: type, where: [], path: '' })) : nothing}
        ${renderPairs('With', fields, where, (pairs) => change({ event, where: pairs }))}
        ${event || path ? selectField('Ground', GROUNDS, this.address.isPlain ? 'plain' : '', (ground) => change({ ground })) : nothing}
        <span class="grow"></span>
        <form class="controls row" @submit=${submit}>
          <label class="field">Sampled position
            <input name="path" list="paths" required pattern="[^,]+,[^,]+" title="Two paths, as in player.x, player.y" maxlength=${MAX_INSIGHT_TEXT_LENGTH}
              placeholder=${this.paths[0] ?? 'player.x, player.y'} autocomplete="off" autocapitalize="off" spellcheck="false" .value=${path ?? ''} />
          </label>
          <datalist id="paths">${this.paths.map((offered) => html`<option value=${offered}></option>`)}</datalist>
          <button>Sample</button>
        </form>
      </div>
      ${event || path ? (this.maps.failure('The heat map did not load') ?? this.renderMaps(path)) : this.renderNoPositions()}
    </section>`;
  }

  private renderMaps(path: string | undefined): TemplateResult {
    const { answers, isStale } = this.maps;
    if (!answers) return WAITING;
    const most = Math.max(...answers.map(({ cells }) => cells[0]?.count ?? 0));
    const none = path
      ? renderEmpty(
          SearchX,
          'Nothing is at these paths',
          'No run has a number at both of them. The State panel of a replay shows the paths.',
        )
      : renderEmpty(SearchX, 'No such event has a position', 'Choose another event, or remove a filter.');
    const renderSide = (heat: Answer, index: number): TemplateResult => {
      const backdrop = this.summaries[index] && this.backdropFor(this.summaries[index], index);
      const isEmpty = heat.cells.length === 0 && heat.outside === 0;
      return html`<div class="stack">
        ${renderSideName(this.address.sides, index)}
        ${isEmpty ? (isPartial(heat.tally) ? WAITING : none) : renderHeat(heat, (!heat.isFitted && backdrop) || {}, most, path ? 'sample' : 'event')}
        ${path ? html`<p class="row small muted">${renderTally(heat.tally)} ${heat.maxRuns ? `(visitors sample the newest ${heat.maxRuns})` : nothing}</p>` : renderIfPartial(heat.tally)}
        ${isEmpty || !backdrop?.frame || backdrop.isDeclared ? nothing : renderGuess(heat.isFitted, this.summaries[index]!)}
      </div>`;
    };
    return html`<div class="sides" aria-busy=${isStale}>${answers.map(renderSide)}</div>`;
  }

  private renderNoPositions(): TemplateResult {
    const call = this.summaries[0]?.cartridge.captured
      ? "window.retick?.event('died', { x, y })"
      : "emit({ type: 'died', x, y })";
    const buttons = this.paths
      .slice(0, MAX_PATH_BUTTONS)
      .map((path) => html`<button class="chip" @click=${() => samplePath(path)}><span>Sample ${path}</span></button>`);
    const text =
      'Give an event x and y, and it is mapped here. Or sample a position from the state, which works on old runs too.';
    return renderEmpty(
      MapPin,
      'No event has a position',
      text,
      html`<pre>${call}</pre><div class="row">${buttons}</div>`,
    );
  }

  private source(): Address['heat'] {
    const { heat } = this.address;
    if (heat.event || heat.path) return heat;
    const placed = kindsIn(this.summaries).filter(({ hasPosition }) => hasPosition);
    return { ...heat, event: likeliestKind(placed, this.summaries) };
  }

  private backdropFor(summary: RunSummary, side: number): Backdrop | undefined {
    const key = `${side} ${summary.cartridge.hash}`;
    if (summary.lengths.length === 0 || this.address.isPlain) return {};
    if (this.backdrops.has(key)) return this.backdrops.get(key);
    this.backdrops.set(key, undefined);
    const sample = sampleOf(summary, this.closing.signal);
    void sample.then((found) => {
      if (found) this.paths = [...new Set([...this.paths, ...positionsIn(found.state)])];
    });
    void backdropOf(summary, sample).then((backdrop) => {
      this.backdrops.set(key, backdrop);
      this.requestUpdate();
    });
    return undefined;
  }
}

/** Says how the positions were laid over the picture, where the game did not. */
function renderGuess(isFitted: boolean, { cartridge: { captured } }: RunSummary): TemplateResult {
  const units = captured ? "pixels from the page's top left corner" : "in the picture's units";
  const cure = captured ? '' : html`Give the view a <code>map</code> to say where they lie.`;
  const guess = isFitted
    ? `These positions are not ${units}, so the ground is plain.`
    : `The positions are taken to be ${units}. If they are not, choose the plain ground.`;
  return html`<p class="small muted">${guess} ${cure}</p>`;
}

function samplePath(path: string): void {
  change({ path, event: '', where: [] });
}

/** Not if most positions are outside it, as with a camera that moves, or all are in its corner, as with tiles. */
function fitsPicture({ cells, outside, cellSize }: HeatMap): boolean {
  const inside = cells.reduce((sum, { count }) => sum + count, 0);
  const isInCorner = inside > 0 && cellSize > 2 && cells.every(({ column, row }) => column < 3 && row < 3);
  return outside <= inside / 4 && !isInCorner;
}
