import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { appendPath, isTree } from '../../../engine/base/index.ts';
import { plottedNumber } from '../../simulation/watched-path.ts';
import { baseStyles } from '../../ui/styles.ts';
import './overlaid-plot.ts';
import { Panel } from './panel.ts';
import './path-list.ts';
import { panelStyles } from './panel.ts';
import { choose, MAX_PLOTS, problemWithPlot } from './settings.ts';

const MAX_SUGGESTIONS = 200;

/** Any number of the state over both runs. */
@customElement('rt-plots')
export class Plots extends Panel {
  static override styles = [baseStyles, panelStyles];

  @property({ attribute: false }) paths: readonly string[] = [];
  private suggestions: readonly string[] | undefined;

  override render(): TemplateResult {
    const { comparison, paths } = this;
    const moment = comparison.moments?.[0];
    this.suggestions ??=
      moment &&
      [
        ...numbersIn(moment.outcome, 'outcome'),
        ...numbersIn(moment.state.world, 'world'),
        ...numbersIn(moment.state.resources, 'resources'),
      ].slice(0, MAX_SUGGESTIONS);
    return html`<section class="card panel stack" aria-labelledby="heading">
      <h2 id="heading">Plots</h2>
      ${repeat(paths, String, (path) => html`<rt-overlaid-plot .comparison=${comparison} .path=${path}></rt-overlaid-plot>`)}
      <rt-path-list verb="Plot" example="outcome.score" .paths=${paths} .suggestions=${this.suggestions ?? []} .problemOf=${problemWithPlot}
        @paths=${({ detail }: CustomEvent<string[]>) => choose(this, { plots: detail.slice(-MAX_PLOTS) })}></rt-path-list>
    </section>`;
  }
}

/** The paths outside lists that a plot can show. */
function numbersIn(value: unknown, path: string): string[] {
  if (!Number.isNaN(plottedNumber(value))) return [path];
  return isTree(value) ? Object.entries(value).flatMap(([key, child]) => numbersIn(child, appendPath(path, key))) : [];
}
