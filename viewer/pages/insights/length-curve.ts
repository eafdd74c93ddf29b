import { type CSSResult, css, html, svg, type TemplateResult } from 'lit';
import { formatClock } from '../../../engine/base/index.ts';
import type { RunSummary } from '../../../server/protocol/types.ts';
import { formatShare, linkTo, moveByArrows, sideClass } from './parts.ts';

export const curveStyles: CSSResult = css`
  .lengths { grid-template-rows: auto 1fr; align-content: stretch; }
  .plot { position: relative; min-height: 190px; max-height: 400px; margin: 6px 14px 24px 38px; }
  .plot > svg { position: absolute; width: 100%; height: 100%; overflow: visible; }
  .plot svg { overflow: visible; }
  .plot line { stroke: var(--rt-border); }
  .plot text { fill: var(--rt-muted); font: 11px var(--rt-mono); }
  .plot polyline { fill: none; stroke: var(--side); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
  .plot polygon { fill: var(--side); opacity: 0.12; }
  .plot circle { fill: var(--side); stroke: transparent; stroke-width: 14; }
  .plot a:is(:hover, :focus-visible) circle { stroke: color-mix(in srgb, var(--side) 35%, transparent); }
`;

const STEP_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const MAX_MARKS = 5;

/** The share of runs that are still going at each time. A dot opens the end of a run of that length. */
export function renderLengthCurve(summaries: readonly RunSummary[]): TemplateResult {
  const longest = Math.max(1, ...summaries.map(({ lengths }) => lengths.at(-1)?.seconds ?? 0));
  const step =
    STEP_SECONDS.find((seconds) => longest / seconds <= MAX_MARKS) ?? 3600 * Math.ceil(longest / MAX_MARKS / 3600);
  const marks = Array.from({ length: Math.ceil(longest / step) + 1 }, (_, index) => index * step);
  const xOf = (seconds: number): number => (100 * seconds) / marks.at(-1)!;
  const renderCurve = ({ lengths, tally }: RunSummary, index: number): TemplateResult => {
    const yOf = (runs = 0): number => 100 - (100 * runs) / tally.counted;
    const corners = lengths.map(
      ({ seconds, runs }, at) => `${xOf(seconds)},${yOf(runs)} ${xOf(seconds)},${yOf(lengths[at + 1]?.runs)}`,
    );
    const points = lengths.length > 0 ? `0,0 ${corners.join(' ')}` : '';
    return svg`<g class=${sideClass(summaries, index)}>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" pointer-events="none"><polygon points="${points} 0,100"></polygon><polyline points=${points}></polyline></svg>
      <g @keydown=${moveByArrows}>${lengths.map((end, at) => {
        const words = `${formatShare(end.runs, tally.counted)} of runs last ${formatClock(end.seconds, 1)} or longer`;
        return svg`<a href=${linkTo(end)} aria-label=${words} tabindex=${at === 0 ? 0 : -1}>
          <title>${words}</title><circle cx="${xOf(end.seconds)}%" cy="${yOf(end.runs)}%" r="3"></circle></a>`;
      })}</g>
    </g>`;
  };
  return html`<section class="card stack lengths" aria-label="How long runs last">
    <header><h2>How long runs last</h2><p class="muted small">The share of runs that are still going. A dot opens the end of one.</p></header>
    <div class="plot"><svg role="group" aria-label="Lengths of runs">
      <g aria-hidden="true">
        ${[0, 25, 50, 75, 100].map((y) => svg`<line x1="0" x2="100%" y1="${y}%" y2="${y}%"></line><text x="-8" y="${y}%" dy="4" text-anchor="end">${100 - y}%</text>`)}
        ${marks.map((seconds) => svg`<text x="${xOf(seconds)}%" y="100%" dy="20" text-anchor="middle">${formatClock(seconds, 1)}</text>`)}
      </g>
      ${summaries.map(renderCurve)}
    </svg></div>
  </section>`;
}
