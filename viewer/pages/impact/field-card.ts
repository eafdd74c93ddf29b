import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Columns2, Lock, Terminal } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { ImpactGroup } from '../../../server/protocol/types.ts';
import { copyText } from '../../ui/copy-link.ts';
import { formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import { toast } from '../../ui/toast.ts';
import { CLASSES, classStyles } from './classes.ts';

/** The groups of one class that begin in one field. The states that all of them share are named once. */
@customElement('rt-field-card')
export class FieldCard extends LitElement {
  static override styles = [
    baseStyles,
    classStyles,
    css`
      header, li { padding: 12px 16px; }
      header.stack { gap: 8px; }
      h3.grow { font-family: var(--rt-mono); font-variant-ligatures: none; flex-basis: auto; }
      ul { margin: 0; padding: 0; list-style: none; }
      li.row { gap: 8px 16px; border-top: 1px solid var(--rt-border); }
      li .grow { flex-basis: 16rem; gap: 4px; overflow-wrap: anywhere; }
      li > p { min-width: 5.5rem; }
      .count { font-size: 1.05rem; font-weight: 640; font-variant-numeric: tabular-nums; }
      .states { gap: 4px; }
      .states code { padding: 1px 6px; border-radius: 5px; background: var(--rt-sunken); font-size: 0.75rem; overflow-wrap: anywhere; }
      .was { color: var(--rt-side-a); }
      .is { color: var(--rt-side-b); }
    `,
  ];

  @property({ attribute: false }) groups: readonly ImpactGroup[] = [];
  @property({ type: Number }) tickRate = 60;

  override render(): TemplateResult {
    const { groups } = this;
    const { class: kind, field, states } = groups[0]!;
    const shared = states.filter((state) => groups.every((group) => group.states.includes(state)));
    return html`<section class="card" aria-label="${CLASSES[kind].name}: ${field}">
      <header class="stack">
        <div class="row">
          <h3 class="grow">${field}</h3>
          <span class="badge ${kind}"><span class="dot"></span>${CLASSES[kind].name}</span>
        </div>
        ${renderStates(groups.length > 1 ? 'Always in' : 'In', shared)}
      </header>
      <ul>${groups.map((group) => this.renderGroup(group, shared))}</ul>
    </section>`;
  }

  private renderGroup({ class: kind, count, states, example }: ImpactGroup, shared: readonly string[]): TemplateResult {
    const { tick, ticks, change, message, url, goldenCommand } = example;
    const values =
      change &&
      html`<code>${change.path}</code> was <code class="was">${change.a ?? 'absent'}</code>, is <code class="is">${change.b ?? 'absent'}</code>`;
    const when = `The shortest lasts ${formatClock(ticks, this.tickRate)}.${kind === 'skipped' ? '' : ` At tick ${formatNumber(tick)}:`}`;
    return html`<li class="row">
      <p><span class="count">${formatNumber(count)}</span> <span class="muted small">${count === 1 ? 'replay' : 'replays'}</span></p>
      <div class="grow stack">
        ${renderStates(
          'In',
          states.filter((state) => !shared.includes(state)),
        )}
        <p class="small"><span class="muted">${when}</span> ${message ?? values}</p>
      </div>
      <div class="row">
        ${goldenCommand ? html`<button class="quiet" title=${goldenCommand} @click=${() => copyCommand(goldenCommand)}>${icon(Terminal)}Make it a golden</button>` : nothing}
        ${
          url
            ? html`<a class="button" href=${pathOf(url)}>${icon(Columns2)}${kind === 'skipped' ? 'Watch' : 'Compare'}</a>`
            : html`<span class="badge" title="Only its owner and the operator can open it">${icon(Lock)}Unlisted</span>`
        }
      </div>
    </li>`;
  }
}

function renderStates(lead: string, states: readonly string[]): TemplateResult | typeof nothing {
  if (states.length === 0) return nothing;
  return html`<div class="states row"><span class="muted small">${lead}</span>${states.map((state) => html`<code>${state}</code>`)}</div>`;
}

/** The server may be known here by another name than its public one. */
function pathOf(url: string): string {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

async function copyCommand(command: string): Promise<void> {
  if (await copyText(command, 'Command')) toast(`Copied. Run it where the report was made: ${command}`);
}
