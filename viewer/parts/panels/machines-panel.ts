import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { activePaths, isActive, type MachineState, type TransitionEvent } from '../../../engine/game/index.ts';
import { indexAfter } from '../../../engine/replay/index.ts';
import { Follow } from '../../ui/follow.ts';
import { toast } from '../../ui/toast.ts';
import { chartStyles, renderChart, renderStateName, stateClasses } from './chart.ts';
import { type Box, type ChartLayout, layOutChart } from './chart-layout.ts';
import { Panel, panelStyles } from './panel.ts';

/** Each machine as a statechart, with its active states and its latest transition lit. */
@customElement('rt-machines-panel')
export class MachinesPanel extends Panel {
  static override styles = [
    panelStyles,
    chartStyles,
    css`
      details { border-bottom: 1px solid var(--rt-border); }
      details:last-child { border: 0; }
      summary { padding: 7px 14px; outline-offset: -2px; }
      summary .mono { margin-left: 6px; color: var(--rt-accent); }
      summary .mono.muted { color: var(--rt-muted); }
      select { min-height: 28px; margin: 0 14px 6px; padding: 2px 8px; border-color: var(--rt-border); font-size: inherit; }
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
    const layout = this.layouts.get(name)!;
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
      ${renderChart(name, layout, (box) => this.renderState(name, box, instance, layout), latest?.taken)}
    </details>`;
  }

  private renderState(name: string, box: Box, instance: MachineState | undefined, layout: ChartLayout): TemplateResult {
    const { state, x, y, width, height } = box;
    const go = (): void => this.goToEntry(name, state.path);
    const goByKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      go();
    };
    return svg`<g class=${stateClasses(box, layout)} role="button" tabindex="0"
      aria-label=${state.path} aria-current=${isActive(instance?.value, state.path) ? 'true' : nothing} @click=${go} @keydown=${goByKey}>
      <rect x=${x} y=${y} width=${width} height=${height} rx="7"></rect>
      ${renderStateName(box)}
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
