// What the sections of the page share.
import { type CSSResult, css, html, nothing, type TemplateResult } from 'lit';
import { type IconNode, X } from 'lucide';
import { MAX_FIELD_FILTERS } from '../../../server/protocol/constants.ts';
import type { EventKind, InsightsQuery, ReplayTick, RunSummary, RunTally } from '../../../server/protocol/types.ts';
import { formatName, formatNumber } from '../../ui/format.ts';
import { icon } from '../../ui/icon.ts';
import { selectField } from '../../ui/select.ts';
import { isPartial } from './figures.ts';

export const sectionStyles: CSSResult = css`
  :host { display: block; --side: var(--rt-accent); }
  section.card { padding: clamp(14px, 2.4vw, 22px); gap: 16px; }
  section > header p { margin-top: 3px; }
  .controls { align-items: end; gap: 10px; }
  .controls select { max-width: min(15rem, 100%); }
  .controls .field { min-width: 0; max-width: 100%; grid-template-columns: minmax(0, 1fr); }
  .sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 380px), 1fr)); gap: 20px; }
  .side-0 { --side: var(--rt-side-a); }
  .side-1 { --side: var(--rt-side-b); }
  .side-name { display: inline-flex; align-items: center; gap: 6px; color: var(--side); font-size: 0.8125rem; font-weight: 620; }
  .side-name::before { content: ''; width: 9px; height: 9px; border-radius: 3px; background: currentColor; }
  [aria-busy='true'] { opacity: 0.55; transition: opacity 0.2s 0.2s; }
  .chip { max-width: 100%; border-color: transparent; background: var(--rt-accent-soft); color: var(--rt-accent); }
  .chip span { overflow: hidden; text-overflow: ellipsis; }
  .empty {
    display: grid; grid-template-columns: minmax(0, 1fr); justify-items: center; gap: 8px; padding: 32px 16px; text-align: center;
    border: 1px dashed var(--rt-border); border-radius: var(--rt-radius);
  }
  .empty > .icon { box-sizing: content-box; padding: 11px; border-radius: 50%; background: var(--rt-accent-soft); color: var(--rt-accent); }
  .empty p { max-width: 36em; color: var(--rt-muted); font-size: 0.875rem; overflow-wrap: anywhere; }
  .empty .row { justify-content: center; margin-top: 4px; }
  .empty pre { max-width: 100%; margin: 4px 0 0; padding: 8px 12px; border-radius: var(--rt-radius); background: var(--rt-sunken); text-align: left; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.8125rem; }
  .waiting { display: grid; place-items: center; min-height: 160px; border-radius: var(--rt-radius); background: var(--rt-sunken); color: var(--rt-muted); font-size: 0.875rem; }
  .scroll { position: relative; max-height: 380px; overflow: auto; scrollbar-width: thin; }
  table { width: 100%; border-collapse: collapse; font-size: 0.8125rem; }
  th, td { padding: 6px 8px; text-align: left; }
  thead th { position: sticky; top: 0; background: var(--rt-surface); white-space: nowrap; }
  tbody > tr > * { border-top: 1px solid var(--rt-border); }
  tbody th { font-weight: inherit; }
  .figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
  /* A row's one link covers the whole row. */
  tr:has(a.whole) { position: relative; }
  tr:has(a.whole):hover { background: var(--rt-sunken); }
  a.whole::after { content: ''; position: absolute; inset: 0; }
  progress { width: 140px; accent-color: var(--rt-accent); }
`;

export function linkTo({ replay, tick }: ReplayTick): string {
  return `/r/${encodeURIComponent(replay)}?t=${tick}`;
}

export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Never 0% or 100% unless it is so. */
export function formatShare(part: number, whole: number): string {
  const percent = Math.round((100 * part) / (whole || 1));
  return percent === 0 && part > 0 ? '<1%' : `${part < whole ? Math.min(percent, 99) : percent}%`;
}

export function renderHeading(title: string, about: unknown): TemplateResult {
  return html`<header><h2 id="title">${title}</h2><p class="muted small">${about}</p></header>`;
}

/** Says why there is nothing to show, and what to do next. */
export function renderEmpty(shape: IconNode, heading: string, text: unknown, more: unknown = nothing): TemplateResult {
  return html`<div class="empty">${icon(shape)}<h3>${heading}</h3><p>${text}</p>${more}</div>`;
}

export const WAITING: TemplateResult = html`<div class="waiting">Counting…</div>`;

/** With two sides, this class gives each its colour. */
export function sideClass(sides: readonly unknown[], index: number): string {
  return sides.length > 1 ? `side-${index}` : '';
}

export function renderSideName(sides: readonly InsightsQuery[], index: number): TemplateResult | typeof nothing {
  return sides.length > 1
    ? html`<span class="side-name side-${index}">Version ${sides[index]?.version}</span>`
    : nothing;
}

export function renderTally(tally: RunTally): TemplateResult {
  const { total, counted: runs, skipped, waiting } = tally;
  const progress = html`<progress aria-label="Runs played" max=${total} value=${total - waiting}></progress>
    <span class="muted">${waiting > 0 ? `Playing ${counted(waiting, 'more run')}` : 'Playing what is new'}</span>`;
  return html`<span>${counted(runs, 'run')} counted, ${formatNumber(skipped)} skipped</span>${isPartial(tally) ? progress : nothing}`;
}

/** Each section asks for itself, so it may still be counting when the page's own tally is whole. */
export function renderIfPartial(tally: RunTally): TemplateResult | typeof nothing {
  return isPartial(tally) ? html`<p class="row small muted">${renderTally(tally)}</p>` : nothing;
}

/** The kinds of event on any side, the commonest first. */
export function kindsIn(summaries: readonly RunSummary[]): EventKind[] {
  const kinds = new Map<string, EventKind>();
  for (const kind of summaries.flatMap(({ events }) => events)) {
    const { count = 0, hasPosition = false, fields = [] } = kinds.get(kind.type) ?? {};
    kinds.set(kind.type, {
      type: kind.type,
      count: count + kind.count,
      hasPosition: hasPosition || kind.hasPosition,
      fields: [...new Set([...fields, ...kind.fields])],
    });
  }
  return [...kinds.values()].sort((a, b) => b.count - a.count);
}

/** What a designer most likely came to see: a death, else a milestone. Of those the rarest, which is seldom an enemy's. */
export function likeliestKind(kinds: readonly EventKind[], summaries: readonly RunSummary[]): string | undefined {
  const isMilestone = ({ type }: EventKind): boolean =>
    summaries.some(({ hasMilestones, funnel }) => hasMilestones && funnel.some((step) => step.type === type));
  const deaths = kinds.filter(({ type }) => /die[ds]?\b|death|dead|life.lost|lost.life|caught/i.test(type));
  return (deaths.findLast(isMilestone) ?? deaths.at(-1) ?? kinds.find(isMilestone) ?? kinds[0])?.type;
}

/** A type that only the address names is offered too, so that the field shows what is being asked. */
export function kindChoices(kinds: readonly EventKind[], chosen: string | undefined): [string, string][] {
  const others = chosen && !kinds.some(({ type }) => type === chosen) ? [chosen] : [];
  return [...kinds.map(({ type }) => type), ...others]
    .sort()
    .map((type) => [type, formatName(type.replaceAll('.', ' '))]);
}

/** A drop-down that adds a filter such as `cause=rock`, and a button to remove each. A name has one value at a time. */
export function renderPairs(
  label: string,
  offered: readonly string[],
  chosen: readonly string[],
  choose: (pairs: string[]) => void,
): TemplateResult {
  const wordsOf = (pair: string): string => pair.replace('=', ': ');
  const rest = offered.filter((pair) => !chosen.includes(pair));
  const add = (pair: string): void =>
    choose([...chosen.filter((other) => other.split('=')[0] !== pair.split('=')[0]), pair].filter(Boolean));
  const choices = [
    ['', chosen.length > 0 ? 'Add another' : 'Any'] as const,
    ...rest.map((pair) => [pair, wordsOf(pair)] as const),
  ];
  // The drop-down is only a way to add, so it goes back to its first line.
  const reset = ({ target }: Event): void => {
    (target as HTMLSelectElement).value = '';
  };
  return html`${
    rest.length > 0 && chosen.length < MAX_FIELD_FILTERS
      ? html`<div class="field" @change=${reset}>${selectField(label, choices, '', add)}</div>`
      : nothing
  }${chosen.map(
    (
      pair,
    ) => html`<button class="chip" aria-label="Remove ${wordsOf(pair)}" @click=${() => choose(chosen.filter((other) => other !== pair))}>
      <span>${wordsOf(pair)}</span>${icon(X)}</button>`,
  )}`;
}

/** Lets one stop of the Tab key reach many links: the arrow keys go to the nearest one in their direction. */
export function moveByArrows(event: KeyboardEvent): void {
  const [right, down] =
    { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (right === undefined || down === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const centreOf = (link: Element): [number, number] => {
    const { x, y, width, height } = link.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const from = event.target as SVGAElement;
  const [fromX, fromY] = centreOf(from);
  const ahead = [...(event.currentTarget as Element).querySelectorAll('a')].flatMap((link) => {
    const [x, y] = centreOf(link);
    const [along, aside] = [(x - fromX) * right + (y - fromY) * down, (x - fromX) * down + (y - fromY) * right];
    return along > 0.01 ? [{ link, cost: along + 2 * Math.abs(aside) }] : [];
  });
  const next = ahead.sort((a, b) => a.cost - b.cost)[0]?.link;
  if (!next) return;
  from.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}
