// Draws a statechart that has been laid out. The caller draws each state, since that is what it has to say.
import { type CSSResult, css, html, svg, type TemplateResult } from 'lit';
import { type Arrow, type Box, type ChartLayout, LINE_PIXELS, type Point, TITLE_PIXELS } from './chart-layout.ts';

/** Below this its text could not be read, so a wider chart scrolls. */
const MIN_SCALE = 0.68;

export const chartStyles: CSSResult = css`
  .chart { padding: 0 10px 12px; overflow-x: auto; scrollbar-width: thin; }
  svg { display: block; width: 100%; margin: auto; overflow: visible; font-family: var(--rt-mono); font-variant-ligatures: none; }
  text { dominant-baseline: central; text-anchor: middle; fill: var(--rt-text); font-size: 12px; }
  .state { cursor: pointer; }
  .state rect { fill: var(--rt-sunken); stroke: var(--rt-border); }
  .state.holder rect { fill: var(--rt-surface); }
  .state.holder text { text-anchor: start; fill: var(--rt-muted); }
  .state.region rect, .state.history rect { stroke-dasharray: 4 3; }
  .state.final rect { stroke: var(--rt-border-strong); stroke-width: 2; }
  .state:hover rect { stroke: var(--rt-text); }
  .state[aria-current] rect { fill: var(--rt-accent); stroke: var(--rt-accent); }
  .state[aria-current] text { fill: var(--rt-on-accent); font-weight: 650; }
  .state.holder[aria-current] rect { fill: var(--rt-surface); }
  .state.holder[aria-current] text { fill: var(--rt-accent); }
  .arrow { color: var(--rt-border-strong); pointer-events: none; }
  .arrow path { fill: none; stroke: currentColor; }
  .arrow polygon { fill: currentColor; }
  .arrow text { font-size: 10px; fill: var(--rt-muted); stroke: var(--rt-surface); stroke-width: 5px; stroke-linejoin: round; paint-order: stroke; }
  .arrow.taken { color: var(--rt-live); stroke-width: 1.6; }
  .arrow.taken text { fill: currentColor; }
  circle { fill: var(--rt-muted); }
`;

/** `taken` are the ids of the transitions to light. */
export function renderChart(
  name: string,
  { width, height, boxes, arrows, dots }: ChartLayout,
  renderState: (box: Box) => TemplateResult,
  taken: readonly string[] = [],
): TemplateResult {
  return html`<div class="chart">
    <svg role="group" aria-label="Statechart of ${name}" viewBox="0 0 ${width} ${height}"
      .style="max-width: ${width}px; min-width: ${width * MIN_SCALE}px">
      ${boxes.map(renderState)}
      ${arrows.map((arrow) => renderArrow(arrow, taken))}
      ${dots.map(({ x, y }) => svg`<circle cx=${x} cy=${y} r="4"></circle>`)}
    </svg>
  </div>`;
}

export function stateClasses({ state }: Box, { boxes }: ChartLayout): string {
  const isRegion = boxes.some((box) => box.state.type === 'parallel' && box.state.children.includes(state));
  return `state ${state.type} ${state.children.length > 0 ? 'holder' : ''} ${isRegion ? 'region' : ''}`;
}

export function renderStateName({ state, x, y, width }: Box): TemplateResult {
  return svg`<text x=${x + (state.children.length > 0 ? 10 : width / 2)} y=${y + TITLE_PIXELS / 2 + 1}>${state.key}</text>`;
}

function renderArrow({ ids, points, lines, labelAt }: Arrow, taken: readonly string[]): TemplateResult {
  const [before, end] = points.slice(-2) as [Point, Point];
  const degrees = (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI;
  const top = labelAt.y - ((lines.length - 1) * LINE_PIXELS) / 2;
  return svg`<g class="arrow ${ids.some((id) => taken.includes(id)) ? 'taken' : ''}" aria-hidden="true">
    <path d=${curveThrough(points)}></path>
    <polygon points="0,0 -7,-3 -7,3" transform="translate(${end.x} ${end.y}) rotate(${degrees})"></polygon>
    ${lines.map((line, index) => svg`<text x=${labelAt.x} y=${top + index * LINE_PIXELS}>${line}</text>`)}
  </g>`;
}

/** Rounds each bend, using the bend as the control point between the middles of its two legs. */
function curveThrough(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (!next) return `L${x},${y}`;
    return `${index === 0 ? `M${x},${y} L` : `Q${x},${y} `}${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return steps.join(' ');
}
