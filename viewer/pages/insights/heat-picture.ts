import { type CSSResult, css, html, nothing, svg, type TemplateResult } from 'lit';
import type { HeatMap } from '../../../server/protocol/types.ts';
import '../../stage/stage.ts';
import { formatNumber } from '../../ui/format.ts';
import type { Backdrop } from './backdrop.ts';
import { counted, formatShare, linkTo, moveByArrows } from './parts.ts';

type Cell = HeatMap['cells'][number];

const MAX_HOTTEST = 8;
const MAX_HEIGHT_PIXELS = 560;
/** From the fewest to the most. Each is lighter than the last, so the order holds without colour. */
const RAMP = ['#8a4dff', '#f0429b', '#ff7a3c', '#ffd23f', '#fffbe0'];

export const heatStyles: CSSResult = css`
  .heat { display: flex; flex-wrap: wrap; align-items: start; gap: 16px 20px; }
  .screen { flex: 999 1 420px; min-width: 0; overflow: hidden; border-radius: var(--rt-radius); background: var(--rt-screen); }
  .map { position: relative; margin: auto; }
  .map > * { position: absolute; inset: 0; width: 100%; height: 100%; }
  .map > canvas { opacity: 0.6; }
  .map > rt-stage { opacity: 0.4; }
  .map.plain { background: conic-gradient(#ffffff08 25%, #0000 0 50%, #ffffff08 0 75%, #0000 0) 0 0 / 48px 48px; }
  .map > svg { overflow: visible; }
  .map a circle { stroke: #000a; stroke-width: 1px; vector-effect: non-scaling-stroke; }
  .map a:is(:hover, :focus-visible) { outline: none; & circle { stroke: #fff; stroke-width: 3px; } }
  .hottest { flex: 1 1 250px; gap: 10px; }
  .ramp { flex: 1; height: 8px; border-radius: 4px; }
  .dot { display: inline-block; width: 9px; height: 9px; margin-right: 8px; border-radius: 50%; box-shadow: 0 0 0 1px var(--rt-border-strong); }
`;

/** `most` is the count that gets the hottest colour. */
export function renderHeat(heat: HeatMap, backdrop: Backdrop, most: number, noun: string): TemplateResult {
  const { area, cellSize, cells, outside } = heat;
  const total = cells.reduce((sum, { count }) => sum + count, outside);
  // A square root, or one crowded spot such as the start would leave all others cold.
  const heatOf = ({ count }: Cell): number => (most > 1 ? (Math.sqrt(count) - 1) / (Math.sqrt(most) - 1) : 0.5);
  const round = (value: number): number =>
    Number(value.toFixed(Math.max(0, Math.min(12, Math.ceil(-Math.log10(cellSize))))));
  const placeOf = ({ column, row }: Cell): string =>
    `${round(area.left + (column + 0.5) * cellSize)}, ${round(area.top + (row + 0.5) * cellSize)}`;
  const { canvas, frame, shape = area.width / area.height } = backdrop;
  // The drawing's unit is a cell's width. A picture of another shape than the area stretches the rows, but not the discs.
  const columns = area.width / cellSize;
  const rowHeight = area.width / area.height / shape;
  const viewBox = `0 0 ${columns} ${columns / shape}`;
  const disc = (cell: Cell, radius: number): TemplateResult =>
    svg`<circle cx=${cell.column + 0.5} cy=${(cell.row + 0.5) * rowHeight} r=${radius} fill=${colourOf(heatOf(cell))}></circle>`;
  const renderSpot = (cell: Cell): TemplateResult => {
    const words = `${counted(cell.count, noun)} near ${placeOf(cell)}`;
    return svg`<a href=${linkTo(cell)} aria-label=${words} tabindex=${cell === cells[0] ? 0 : -1}>
      <title>${words}</title>${disc(cell, 0.36 + 0.22 * heatOf(cell))}</a>`;
  };
  const coldestFirst = [...cells].reverse();
  return html`<div class="heat">
    <div class="screen"><div class="map ${canvas || frame ? '' : 'plain'}" .style="aspect-ratio: ${shape}; max-width: ${MAX_HEIGHT_PIXELS * shape}px">
      ${canvas ?? (frame ? html`<rt-stage inert .picture=${frame.picture} .state=${frame.state}></rt-stage>` : nothing)}
      <svg aria-hidden="true" viewBox=${viewBox}>
        <filter id="glow" filterUnits="userSpaceOnUse"><feGaussianBlur stdDeviation="0.6"></feGaussianBlur></filter>
        <g filter="url(#glow)" opacity="0.6">${coldestFirst.map((cell) => disc(cell, 0.55 + heatOf(cell)))}</g>
      </svg>
      <svg role="group" aria-label="Spots. The arrow keys move between them." viewBox=${viewBox}
        @keydown=${moveByArrows}>${coldestFirst.map(renderSpot)}</svg>
    </div></div>
    <div class="hottest stack">
      <p><strong>${counted(total, noun)}</strong>
        ${outside > 0 ? html`<span class="muted small">${formatNumber(outside)} of them outside the picture</span>` : nothing}</p>
      ${most > 1 ? html`<div class="row small muted" aria-hidden="true">1<span class="ramp" .style="background: linear-gradient(90deg, ${RAMP.join()})"></span>${formatNumber(most)}</div>` : nothing}
      <table>
        <thead><tr class="label"><th>Hottest spots</th><th class="figure">Count</th><th class="figure">Share</th></tr></thead>
        <tbody>${cells.slice(0, MAX_HOTTEST).map(
          (cell) => html`<tr>
            <td><span class="dot" .style="background: ${colourOf(heatOf(cell))}"></span><a class="whole mono" href=${linkTo(cell)}>${placeOf(cell)}</a></td>
            <td class="figure">${formatNumber(cell.count)}</td><td class="figure muted">${formatShare(cell.count, total)}</td>
          </tr>`,
        )}</tbody>
      </table>
    </div>
  </div>`;
}

function colourOf(heat: number): string {
  const place = Math.min(heat, 0.999) * (RAMP.length - 1);
  const index = Math.floor(place);
  return `color-mix(in oklab, ${RAMP[index]}, ${RAMP[index + 1]} ${Math.round(100 * (place - index))}%)`;
}
