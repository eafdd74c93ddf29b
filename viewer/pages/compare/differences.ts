import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { type Change, listChanges, parseIgnored } from '../../../engine/diff/index.ts';
import { engineOf, type GameEvent, isTransition } from '../../../engine/game/index.ts';
import type { Moment } from '../../simulation/contract.ts';
import { Follow } from '../../ui/follow.ts';
import { formatNumber } from '../../ui/format.ts';
import { baseStyles } from '../../ui/styles.ts';
import './change-table.ts';
import { Panel } from './panel.ts';
import './path-list.ts';
import { panelStyles } from './panel.ts';
import { choose, problemWithIgnored } from './settings.ts';

/** While playing, values move faster than anyone reads, and listing them would cost frames. */
const REFRESH_MILLISECONDS = 200;

/** The paths that differ, at the divergence and at the playhead, and those that are ignored. */
@customElement('rt-differences')
export class Differences extends Panel {
  static override styles = [
    baseStyles,
    panelStyles,
    css`.stack { gap: 12px; } summary h2 { display: inline; } details > :not(summary) { margin-top: 10px; }`,
  ];

  @state() private isOpen: boolean | undefined;
  private renderedAt = 0;

  constructor() {
    super();
    new Follow(this, () => this.comparison.playhead, 'change');
  }

  protected override shouldUpdate(changed: Map<PropertyKey, unknown>): boolean {
    const isTooSoon = this.comparison.playhead.playing && performance.now() - this.renderedAt < REFRESH_MILLISECONDS;
    return changed.size > 0 || !isTooSoon;
  }

  override render(): TemplateResult {
    this.renderedAt = performance.now();
    const { search, ignore, sameSeed } = this.comparison;
    const { tick = null, changes = [] } = search.found ?? {};
    const isOpen = this.isOpen ?? sameSeed;
    const toggle = ({ target }: Event): void => {
      this.isOpen = (target as HTMLDetailsElement).open;
    };
    return html`<div class="stack">
      ${
        tick !== null && changes.length > 0 && sameSeed
          ? html`<section class="card panel stack" aria-labelledby="first">
              <h2 id="first">At the first difference <span class="muted small">tick ${formatNumber(tick)}</span></h2>
              <rt-change-table label="Changes at the first difference" .changes=${changes}></rt-change-table>
            </section>`
          : nothing
      }
      <details class="card panel" .open=${isOpen} @toggle=${toggle}>
        <summary><h2>At the playhead <span class="muted small">${this.describeTicks()}</span></h2></summary>
        ${isOpen ? this.renderNow() : nothing}
      </details>
      <section class="card panel stack" aria-labelledby="ignored">
        <h2 id="ignored">Ignored paths</h2>
        <rt-path-list verb="Ignore" example="world.enemies[*].glow" .paths=${ignore} .problemOf=${problemWithIgnored}
          @paths=${({ detail }: CustomEvent<string[]>) => choose(this, { ignore: detail })}></rt-path-list>
        ${search.unmatched?.map((path) => html`<p class="problem" role="alert"><code>${path}</code> matches nothing in either run.</p>`)}
      </section>
    </div>`;
  }

  private describeTicks(): string {
    const [a, b] = this.comparison.moments?.map(({ state }) => formatNumber(state.tick)) ?? [];
    return a === undefined ? '' : a === b ? `tick ${a}` : `tick ${a} of A, ${b} of B`;
  }

  private renderNow(): TemplateResult | typeof nothing {
    const { moments, ignore, sides } = this.comparison;
    if (!moments) return nothing;
    const isExact = sides.every(({ simulation }) => engineOf(simulation.header.engine).isExact);
    const changes: Change[] = listChanges(
      comparable(moments[0]),
      comparable(moments[1]),
      parseIgnored(ignore),
      '',
      isExact,
    );
    const none = sides[0].survey
      ? 'The state that the game shows, if any, is equal here.'
      : 'The two states are equal here.';
    if (changes.length === 0) return html`<p class="muted small">${none}</p>`;
    return html`<rt-change-table label="Changes at the playhead" .changes=${changes}></rt-change-table>`;
  }
}

/** A captured game's console messages and errors name lines, which an added comment moves. */
function isMessage({ type, file }: GameEvent): boolean {
  return file !== undefined && ['console', 'error'].includes(type);
}

function comparable({ state: { world, resources, machines, random, tick }, events }: Moment): unknown {
  return {
    world,
    ...(resources && { resources }),
    machines,
    events: events.filter((event) => event.tick === tick && !isTransition(event) && !isMessage(event)),
    random,
  };
}
