import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import '../../ui/message.ts';
import type { PanelName, Workbench } from '../viewing/workbench.ts';

const LOADERS: Record<PanelName, () => Promise<unknown>> = {
  events: () => import('../panels/events-panel.ts'),
  state: () => import('../panels/state-panel.ts'),
  changes: () => import('../panels/changes-panel.ts'),
  machines: () => import('../panels/machines-panel.ts'),
  timeline: () => import('../timeline/timeline-panel.ts'),
  plots: () => import('../timeline/plots-panel.ts'),
};

/** A panel, whose code is fetched when it is first shown. */
export function renderPanel(name: PanelName, bench: Workbench, className = ''): TemplateResult {
  const make = (): HTMLElement => Object.assign(document.createElement(`rt-${name}-panel`), { bench, className });
  const explain = (): TemplateResult =>
    html`<rt-message kind="error">The ${name} panel did not load: the server cannot be reached. Reload once it is back.</rt-message>`;
  return html`${guard([name, bench], () => until(LOADERS[name]().then(make, explain), nothing))}`;
}
