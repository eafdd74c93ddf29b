import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Clapperboard, Search, SearchX } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import { MAX_GAP_SECONDS, USUAL_GAP_SECONDS } from '../../../server/protocol/constants.ts';
import type { MomentHit, MomentHits, MomentsQuery } from '../../../server/protocol/types.ts';
import { formatNumber, formatPlayer } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { selectField } from '../../ui/select.ts';
import { baseStyles } from '../../ui/styles.ts';
import { change } from './address.ts';
import { Figures, isPartial } from './figures.ts';
import {
  counted,
  kindChoices,
  kindsIn,
  likeliestKind,
  linkTo,
  renderEmpty,
  renderHeading,
  renderIfPartial,
  renderPairs,
  renderSideName,
  sectionStyles,
  WAITING,
} from './parts.ts';
import './reel.ts';
import { Section } from './section.ts';

const WHEN = Object.entries({ around: 'Before or after it', after: 'After it', before: 'Before it' });

/** Finds an event, alone or near another, and plays the hits as a reel. */
@customElement('rt-moments-section')
export class MomentsSection extends Section {
  static override styles = [
    baseStyles,
    sectionStyles,
    css`input { width: 7.5rem; } td.run { width: 100%; overflow-wrap: anywhere; } [aria-current='true'] { background: var(--rt-accent-soft); } .scroll { max-height: 300px; }`,
  ];

  private readonly found = new Figures<MomentsQuery, MomentHits>(this, (client, query) =>
    client.getInsight(this.game, 'moments', query),
  );

  private get find(): string | undefined {
    return this.address.search.find ?? likeliestKind(kindsIn(this.summaries), this.summaries);
  }

  override willUpdate(): void {
    const { find, address } = this;
    this.found.ask(find ? address.sides.map((side) => ({ ...side, ...address.search, find })) : []);
  }

  override render(): TemplateResult {
    const call = this.summaries[0]?.cartridge.captured ? "window.retick?.event('died')" : "emit({ type: 'died' })";
    return html`<section class="card stack" aria-labelledby="title">
      ${renderHeading('Moments', "Find an event, alone or near another, such as a death within 5 s of a boss's arrival.")}
      ${
        this.find
          ? [this.renderForm(this.find), this.found.failure('The search failed') ?? this.renderFound()]
          : renderEmpty(
              Search,
              'These runs have no events',
              'Emit an event when something happens, and you can search for it here.',
              html`<pre>${call}</pre>`,
            )
      }
    </section>`;
  }

  private renderForm(find: string): TemplateResult {
    const { findWhere = [], near, nearWhere = [], when = 'around', seconds = USUAL_GAP_SECONDS } = this.address.search;
    const kinds = kindsIn(this.summaries);
    const fieldsOf = (wanted?: string) => kinds.find(({ type }) => type === wanted)?.fields ?? [];
    const setSeconds = ({ target }: Event): void => {
      const input = target as HTMLInputElement;
      if (input.reportValidity()) change({ seconds: input.valueAsNumber });
    };
    const gap = html`${renderPairs('That has', fieldsOf(near), nearWhere, (pairs) => change({ nearWhere: pairs }))}
      <label class="field">Within seconds
        <input type="number" required min="0" max=${MAX_GAP_SECONDS} step="0.1" .value=${String(seconds)} @change=${setSeconds} />
      </label>
      ${selectField('When', WHEN, when, (chosen) => change({ when: chosen }))}`;
    return html`<div class="controls row">
      ${selectField('Find', kindChoices(kinds, find), find, (type) => change({ find: type, findWhere: [] }))}
      ${renderPairs('With', fieldsOf(find), findWhere, (pairs) => change({ find, findWhere: pairs }))}
      ${selectField('Near', [['', 'Anywhere'], ...kindChoices(kinds, near)], near ?? '', (type) => change({ find, near: type, nearWhere: [] }))}
      ${near ? gap : nothing}
    </div>`;
  }

  private renderFound(): TemplateResult {
    const { answers, isStale } = this.found;
    if (!answers) return WAITING;
    const hits = answers.flatMap((answer) => answer.hits);
    const { reel, sides } = this.address;
    const playing = reel && !isStale ? hits[reel - 1] : undefined;
    const isLost = reel && !isStale && !playing && !answers.some(({ tally }) => isPartial(tally));
    const renderSide = ({ count, runs, hits: own, tally }: MomentHits, index: number): TemplateResult => {
      const none = renderEmpty(SearchX, 'No such moment', 'Allow more seconds, or remove a filter.');
      const play = (): void => change({ find: this.find, reel: hits.indexOf(own[0]!) + 1 });
      const list = html`<div class="row">
          <p class="grow"><strong>${counted(count, 'moment')} in ${counted(runs, 'run')}</strong>
            ${count > own.length ? html`<span class="muted small">The newest ${formatNumber(own.length)} are listed.</span>` : nothing}</p>
          <button class="primary" @click=${play}>${icon(Clapperboard)}Play the reel</button>
        </div>
        <div class="scroll"><table>
          <thead><tr class="label"><th>Time</th><th>Run</th>${own[0]?.nearTick === null ? nothing : html`<th class="figure">Gap</th>`}</tr></thead>
          <tbody>${own.map((hit) => renderHit(hit, hit === playing))}</tbody>
        </table></div>`;
      return html`<div class="stack">${renderSideName(sides, index)}${count > 0 ? list : isPartial(tally) ? WAITING : none}${renderIfPartial(tally)}</div>`;
    };
    return html`${isLost ? html`<rt-message kind="warning">The link names moment ${reel}, and the reel has ${hits.length}.</rt-message>` : nothing}
      ${playing ? html`<rt-reel .hits=${hits} .place=${reel}></rt-reel>` : nothing}
      <div class="sides" aria-busy=${isStale}>${answers.map(renderSide)}</div>`;
  }
}

function renderHit(hit: MomentHit, isPlaying: boolean): TemplateResult {
  const { tick, nearTick, tickRate, title, bot, replay } = hit;
  const gap = (tick - (nearTick ?? tick)) / tickRate;
  const words =
    gap === 0 ? 'Same tick' : `${formatNumber(Number(Math.abs(gap).toFixed(2)))} s ${gap > 0 ? 'after' : 'before'}`;
  return html`<tr aria-current=${isPlaying}>
    <td><a class="whole mono" href=${linkTo(hit)}>${formatClock(tick, tickRate)}</a></td>
    <td class="run"><bdi>${title || html`<span class="mono muted">${replay.slice(0, 8)}</span>`}</bdi>
      ${bot === null ? nothing : html`<span class="badge">${formatPlayer({ bot })}</span>`}</td>
    ${nearTick === null ? nothing : html`<td class="figure muted">${words}</td>`}
  </tr>`;
}
