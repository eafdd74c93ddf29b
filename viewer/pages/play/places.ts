import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Place, Places, ReplayInfo } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { boardPath } from '../../parts/cards/board-path.ts';
import { formatDay, formatName, formatNumber } from '../../ui/format.ts';
import { Load } from '../../ui/load.ts';
import { baseStyles } from '../../ui/styles.ts';

/** A verified run's places on its leaderboards, and how it compares with its player's best. */
@customElement('rt-run-places')
export class RunPlaces extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host { display: contents; }
      ul { margin: 0; padding: 0; list-style: none; font-size: 0.875rem; }
      li { display: flex; align-items: baseline; justify-content: space-between; gap: 12px; padding: 7px 0; border-top: 1px solid var(--rt-border); }
      li > :last-child { white-space: nowrap; }
      a { color: inherit; }
    `,
  ];

  @property({ attribute: false }) replay!: ReplayInfo;
  @property({ type: Boolean }) listed = false;
  private readonly places = new Load<Places>(this);

  override willUpdate(changed: PropertyValues): void {
    if (changed.has('replay') || changed.has('listed')) void this.places.start(() => api().getPlaces(this.replay.id));
  }

  override render(): TemplateResult | typeof nothing {
    const { replay, listed } = this;
    // The result is whole without this, so a failure is not worth a message.
    if (!this.places.value) return nothing;
    const { allTime, daily, day, mode, best } = this.places.value;
    // Several players share one score, and one of them may have lost.
    const isPersonal = replay.players === 1;
    if (!allTime && !(best && isPersonal)) return nothing;
    const row = (words: string, board: string | null, place: Place | null): TemplateResult | null =>
      place &&
      html`<li><a href=${boardPath({ ...replay, day: board })}>${words}</a>
        <span><strong>#${formatNumber(place.rank)}</strong> <span class="muted">of ${formatNumber(place.of)}</span></span></li>`;
    const isBest = allTime && (!best || replay.outcome!.score > best.score);
    const personal = (): TemplateResult =>
      isBest
        ? html`<span class="badge accent">New personal best</span><span class="muted">${best ? `was ${formatNumber(best.score)}` : ''}</span>`
        : html`<a href="/r/${best!.id}">Personal best</a><strong>${formatNumber(best!.score)}</strong>`;
    const isOutranked = daily && replay.unranked !== null;
    return html`<ul aria-label="Standing">
        ${isPersonal ? html`<li>${personal()}</li>` : nothing}
        ${isOutranked ? nothing : [row(`Daily, ${day && formatDay(day)}`, day, daily), row(mode ? `${formatName(mode)}, all time` : 'All time', null, allTime)]}
      </ul>
      ${allTime && !listed && !isOutranked ? html`<p class="muted small">Publish the run to take ${daily ? 'these places' : 'this place'}.</p>` : nothing}`;
  }
}
