import { css, html, LitElement, svg, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';

/** Each `#` is a stretch in which that lane's button is held. */
const LANES = [
  '..###........##......####.......##......',
  '......####.......###.......###......###.',
  '####........######......#####.....##....',
  '.....#..#.#.......#.#.#........#.#...#.#',
];
const STEP = 12;
const WIDTH = LANES[0]!.length * STEP;
const PLAYHEAD = 25.5 * STEP;

/** A drawing of what a replay is: held buttons along a ruler, and a playhead. */
@customElement('rt-input-roll')
export class InputRoll extends LitElement {
  static override styles = css`
    svg { display: block; width: 100%; overflow: visible; }
    line { stroke: var(--rt-border); }
    .mark { stroke: var(--rt-border-strong); }
    rect { fill: var(--rt-accent); }
    .ahead { opacity: 0.22; }
    path { fill: var(--rt-live); stroke: var(--rt-live); stroke-width: 2; stroke-linejoin: round; stroke-linecap: round; }
  `;

  override render(): TemplateResult {
    const marks = Array.from({ length: WIDTH / STEP + 1 }, (_, index) => {
      const x = index * STEP;
      return svg`<line class="mark" x1=${x} x2=${x} y1=${index % 5 === 0 ? 14 : 20} y2="26" />`;
    });
    return html`<svg viewBox="0 0 ${WIDTH} 150" aria-hidden="true">
      ${marks}${LANES.map(renderLane)}
      <path d="M${PLAYHEAD} 146V12l-6-9h12l-6 9" />
    </svg>`;
  }
}

function renderLane(pattern: string, lane: number): TemplateResult {
  const y = 50 + lane * 26;
  const holds = [...pattern.matchAll(/#+/g)].map(({ 0: held, index }) => {
    const x = index * STEP;
    return svg`<rect class=${x > PLAYHEAD ? 'ahead' : ''} x=${x} y=${y - 6} width=${held.length * STEP} height="12" rx="6" />`;
  });
  return svg`<line x1="0" x2=${WIDTH} y1=${y} y2=${y} />${holds}`;
}
