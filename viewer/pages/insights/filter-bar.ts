import { html, nothing, type TemplateResult } from 'lit';
import type { InsightsOffer } from '../../../server/protocol/types.ts';
import { selectField } from '../../ui/select.ts';
import { type Address, change, FILTERS } from './address.ts';
import { renderPairs } from './parts.ts';

const PLAYERS = Object.entries({ '': 'Anyone', person: 'People', bot: 'Bots', script: 'Scripts' });

export function renderFilterBar({ versions, labels }: InsightsOffer, { filters, sides }: Address): TemplateResult {
  const [version, against] = [filters.version, sides[1]?.version];
  const choicesOf = (offered: readonly number[]) => offered.map((each) => [String(each), `Version ${each}`] as const);
  const chooseVersion = (chosen: string): void =>
    change({ version: chosen, against: chosen === '' ? '' : Number(chosen) === against ? version : against });
  const compare = (chosen: string): void =>
    change({ version: version ?? versions.find((other) => other !== Number(chosen)), against: chosen });
  const others = choicesOf(versions.filter((other) => other !== version));
  const dayField = (label: string, name: 'since' | 'until'): TemplateResult =>
    html`<label class="field">${label}<input type="date" max="9999-12-31" .value=${filters[name] ?? ''}
      @change=${({ target }: Event) => change({ [name]: (target as HTMLInputElement).value })} /></label>`;
  return html`<div class="controls filters row" role="group" aria-label="Filters">
    ${selectField('Rules', [['', 'Every version'], ...choicesOf(versions)], String(version ?? ''), chooseVersion)}
    ${versions.length > 1 ? selectField('Compare with', [['', 'Nothing'], ...others], String(against ?? ''), compare) : nothing}
    ${selectField('Played by', PLAYERS, filters.playedBy ?? '', (playedBy) => change({ playedBy }))}
    ${dayField('Since', 'since')} ${dayField('Until', 'until')}
    ${renderPairs('Label', labels, filters.label ?? [], (label) => change({ label }))}
  </div>`;
}

export function clearFilters(): void {
  change(Object.fromEntries([...FILTERS, 'against'].map((name) => [name, undefined])));
}
