import { type CSSResult, css, html, nothing, type TemplateResult } from 'lit';
import { Flag } from 'lucide';
import { formatClock } from '../../../engine/base/index.ts';
import type { RunSummary } from '../../../server/protocol/types.ts';
import { formatName, formatNumber } from '../../ui/format.ts';
import { selectField } from '../../ui/select.ts';
import { type Address, change } from './address.ts';
import { counted, formatShare, linkTo, renderEmpty, sideClass } from './parts.ts';

export const funnelStyles: CSSResult = css`
  .funnel { display: grid; gap: 7px; margin: 0; padding: 0; list-style: none; font-size: 0.8125rem; }
  .funnel li { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 8fr); align-items: center; gap: 2px 10px; }
  .funnel li > :first-child { overflow-wrap: anywhere; font-weight: 550; line-height: 1.2; }
  .step { grid-column: 2; display: grid; grid-template-columns: 1fr 44px 40px 44px; align-items: center; gap: 4px; border-radius: 5px; color: inherit; text-decoration: none; }
  .track { height: 24px; border-radius: 5px; background: var(--rt-sunken); overflow: hidden; }
  .bar { display: block; height: 100%; border-radius: inherit; background: var(--side); transition: width 0.3s; }
  a.step:hover .bar { background: color-mix(in srgb, var(--side) 75%, var(--rt-text)); }
  header.row { align-items: start; }
  header.row > div { flex: 1 1 12em; }
  header.row select { max-width: 15rem; }
  .funnel .label { font-size: 0.625rem; letter-spacing: 0.02em; }
`;

const EXAMPLE = html`<pre>milestones: ['level_cleared', 'boss_arrived']</pre>`;

interface Step {
  readonly type: string;
  /** 0 for a run's first such event. */
  readonly time: number;
  readonly name: string;
}

/** How many runs reached each milestone. A bar opens the run that got there at the median time. */
export function renderFunnel({ sides, steps: repeated }: Address, summaries: readonly RunSummary[]): TemplateResult {
  const types = [...new Set(summaries.flatMap(({ funnel }) => funnel.map(({ type }) => type)))];
  const mostTimes = (wanted: string): number =>
    Math.max(1, ...summaries.map(({ funnel }) => funnel.find(({ type }) => type === wanted)?.times.length ?? 0));
  const steps: Step[] = repeated
    ? Array.from({ length: mostTimes(repeated) }, (_, time) => ({
        type: repeated,
        time,
        name: `${formatName(repeated)} × ${time + 1}`,
      }))
    : types.map((type) => ({ type, time: 0, name: formatName(type) }));
  const repeatable = new Set([...types.filter((type) => mostTimes(type) > 1), ...(repeated ? [repeated] : [])]);
  const choices = [
    ['', 'Each kind, once'] as const,
    ...[...repeatable].map((type) => [type, `${formatName(type)}, each time`] as const),
  ];
  const hasMilestones = summaries.some((summary) => summary.hasMilestones);
  const isCaptured = summaries[0]!.cartridge.captured;
  const about = hasMilestones
    ? 'How many runs reached each milestone. A bar opens a typical arrival.'
    : `How many runs had each event. ${isCaptured ? 'A bar opens a typical one.' : "List the game's milestones to choose the steps."}`;
  const renderStep = (step: Step, { funnel, tally }: RunSummary, index: number): TemplateResult => {
    const { runs = 0, seconds = null, example } = funnel.find(({ type }) => type === step.type)?.times[step.time] ?? {};
    const [share, time] = [formatShare(runs, tally.counted), seconds === null ? '' : formatClock(seconds, 1)];
    const name = `${step.name}${sides.length > 1 ? `, version ${sides[index]?.version}` : ''}`;
    const content = html`<span class="track" role="img" aria-label=${name}><span class="bar" .style="width: ${(100 * runs) / (tally.counted || 1)}%"></span></span>
      <strong class="figure">${share}</strong><span class="figure muted">${formatNumber(runs)}</span><span class="figure muted">${time}</span>`;
    const classes = `step ${sideClass(summaries, index)}`;
    return example
      ? html`<a class=${classes} href=${linkTo(example)} title="${counted(runs, 'run')}, typically at ${time}">${content}</a>`
      : html`<span class=${classes}>${content}</span>`;
  };
  const empty = isCaptured
    ? renderEmpty(
        Flag,
        'No events yet',
        'Have the page say what happens, and each kind becomes a step.',
        html`<pre>window.retick?.event('level_cleared')</pre>`,
      )
    : renderEmpty(
        Flag,
        'No milestones yet',
        'Emit an event when a player gets somewhere, and list its type in defineGame.',
        EXAMPLE,
      );
  return html`<section class="card stack" aria-label="Funnel">
    <header class="row">
      <div><h2>Funnel</h2>${types.length > 0 ? html`<p class="muted small">${about}</p>` : nothing}</div>
      ${repeatable.size > 0 ? selectField('Steps', choices, repeated ?? '', (type) => change({ steps: type })) : nothing}
    </header>
    ${
      types.length === 0
        ? empty
        : html`<ol class="funnel">
          <li aria-hidden="true"><span></span><span class="step label"><span></span><span class="figure">Share</span><span class="figure">Runs</span><span class="figure">At</span></span></li>
          ${steps.map((step) => html`<li><span>${step.name}</span>${summaries.map((summary, index) => renderStep(step, summary, index))}</li>`)}
        </ol>`
    }
  </section>`;
}
