import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { activePaths, isActive, type MachineState, type TransitionEvent } from '../../../engine/game/index.ts';
import { indexAfter } from '../../../engine/replay/index.ts';
import { Follow } from '../../ui/follow.ts';
import { toast } from '../../ui/toast.ts';
import {
  type Arrow,
  type Box,
  type ChartLayout,
  LINE_PIXELS,
  layOutChart,
  type Point,
  TITLE_PIXELS,
} from './chart-layout.ts';
import { Panel, panelStyles } from './panel.ts';

/** Below this its text could not be read, so a wider chart scrolls. */
const MIN_SCALE = 0.68;

/** Each machine as a statechart, with its active states and its latest transition lit. */
@customElement('rt-machines-panel')
export class MachinesPanel extends Panel {
  static override styles = [
    panelStyles,
    css`
      details { border-bottom: 1px solid var(--rt-border); }
      details:last-child { border: 0; }
      summary { padding: 7px 14px; outline-offset: -2px; }
      summary .mono { margin-left: 6px; color: var(--rt-accent); }
      summary .mono.muted { color: var(--rt-muted); }
      select { min-height: 28px; margin: 0 14px 6px; padding: 2px 8px; border-color: var(--rt-border); font-size: inherit; }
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
    `,
  ];

  private readonly layouts = new Map<string, ChartLayout>();

  constructor() {
    super('Machines');
    new Follow(this, () => this.bench.viewing.landmarks, 'change');
  }

  override render(): TemplateResult {
    const names = Object.keys(this.bench.viewing.simulation.game.machines);
    return html`${this.renderBar(html`<span class="clip muted">Choose a state to go to its next entry</span>`)}
      <div class="body">${names.map((name) => this.renderMachine(name))}</div>`;
  }

  private renderMachine(name: string): TemplateResult {
    const { simulation, moment, landmarks } = this.bench.viewing;
    if (!this.layouts.has(name)) this.layouts.set(name, layOutChart(simulation.game.machines[name]!));
    const { width, height, boxes, arrows, dots } = this.layouts.get(name)!;
    const instances = new Map(
      Object.entries(moment?.state.machines ?? {}).filter(([, { machine }]) => machine === name),
    );
    const chosenKeys = this.bench.filters.instance ?? [];
    const chosen = chosenKeys.findLast((key) => instances.has(key)) ?? '';
    const latest = latestBefore(landmarks.transitions, moment?.state.tick ?? 0, ({ key }) =>
      instances.has(chosen) ? key === chosen : instances.has(key),
    );
    const key = latest?.key ?? [...instances.keys()][0] ?? name;
    const instance = instances.get(key);
    const regions = new Set(boxes.flatMap(({ state }) => (state.type === 'parallel' ? state.children : [])));
    const choose = ({ target }: Event): void => {
      const others = chosenKeys.filter((other) => !instances.has(other));
      this.bench.filter({ instance: [...others, (target as HTMLSelectElement).value].filter(Boolean) });
    };
    return html`<details ?open=${instance !== undefined}>
      <summary class="clip"><strong>${key}</strong>
        <span class="mono ${instance ? '' : 'muted'}">${instance ? activePaths(instance.value).join(', ') : 'not running'}</span>
      </summary>
      ${
        instances.size > 1
          ? html`<select aria-label="Instance of ${name}" @change=${choose}>
              <option value="">Latest to move, of ${instances.size}</option>
              ${[...instances.keys()].map((other) => html`<option .selected=${other === chosen} .value=${other}>${other}</option>`)}
            </select>`
          : nothing
      }
      <div class="chart">
        <svg role="group" aria-label="Statechart of ${name}" viewBox="0 0 ${width} ${height}"
          .style="max-width: ${width}px; min-width: ${width * MIN_SCALE}px">
          ${boxes.map((box) => this.renderState(name, box, instance, regions.has(box.state)))}
          ${arrows.map((arrow) => renderArrow(arrow, latest?.taken ?? []))}
          ${dots.map(({ x, y }) => svg`<circle cx=${x} cy=${y} r="4"></circle>`)}
        </svg>
      </div>
    </details>`;
  }

  private renderState(
    name: string,
    { state, x, y, width, height }: Box,
    instance: MachineState | undefined,
    isRegion: boolean,
  ): TemplateResult {
    const isHolder = state.children.length > 0;
    const go = (): void => this.goToEntry(name, state.path);
    const goByKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      go();
    };
    return svg`<g class="state ${state.type} ${isHolder ? 'holder' : ''} ${isRegion ? 'region' : ''}" role="button" tabindex="0"
      aria-label=${state.path} aria-current=${isActive(instance?.value, state.path) ? 'true' : nothing} @click=${go} @keydown=${goByKey}>
      <rect x=${x} y=${y} width=${width} height=${height} rx="7"></rect>
      <text x=${x + (isHolder ? 10 : width / 2)} y=${y + TITLE_PIXELS / 2 + 1}>${state.key}</text>
    </g>`;
  }

  /** After the last entry it goes round to the first. */
  private goToEntry(name: string, path: string): void {
    const { landmarks, playhead, simulation } = this.bench.viewing;
    const entries = landmarks.transitions.filter(
      ({ machine, from, visited }) => machine === name && visited.includes(path) && !isActive(from, path),
    );
    const entry = entries[indexAfter(entries, playhead.tick)] ?? entries[0];
    if (entry) this.bench.visit(entry.tick);
    else
      toast(`${name} never enters ${path} in ${simulation.progress.done ? 'this replay' : 'what is indexed so far'}.`);
  }
}

function latestBefore(
  transitions: readonly TransitionEvent[],
  tick: number,
  isWanted: (event: TransitionEvent) => boolean,
): TransitionEvent | undefined {
  for (let index = indexAfter(transitions, tick) - 1; index >= 0; index--)
    if (isWanted(transitions[index]!)) return transitions[index];
  return undefined;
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
