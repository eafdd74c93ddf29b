import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { State } from '../../engine/game/index.ts';
import type { SimulationClient } from '../simulation/client.ts';
import { type Picture, stillAt } from './picture.ts';
import './stage.ts';

/** Starting a renderer takes longer than a pointer takes to leave the scrubber and come back. */
const LINGER_MILLISECONDS = 15_000;

const STILL_STYLE = 'width: 100%; max-height: 170px; object-fit: contain; border-radius: 4px';

const previews = new WeakMap<Picture, Preview>();

/** A small picture of any tick, for a scrubber's tip. */
@customElement('rt-preview')
export class Preview extends LitElement {
  static override styles = css`
    :host { display: block; overflow: hidden; border-radius: 4px; background: var(--rt-screen); }
    /* Without a GPU, Chromium cuts a stray hole in a WebGL canvas that lies under another opaque one. */
    rt-stage { opacity: 0.999; max-height: 170px; }
  `;

  @property({ attribute: false }) simulation!: SimulationClient;
  @property({ attribute: false }) picture!: Picture;
  @property({ attribute: false }) tick = 0;
  @state() private state: State | undefined;

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has('tick') && !changed.has('simulation')) return;
    if (this.tick > this.simulation.progress.indexedTick) this.state = undefined;
    void this.simulation.preview(this.tick).then((moment) => {
      if (moment) this.state = moment.state;
    });
  }

  override render(): TemplateResult {
    return html`<rt-stage label="Preview" .lingerMilliseconds=${LINGER_MILLISECONDS} .picture=${this.picture} .state=${this.state}></rt-stage>`;
  }
}

/** Nothing for a game without a view. */
export function renderPreview(
  { simulation, picture }: { simulation: SimulationClient; picture: Picture | null },
  tick: number,
): unknown {
  if (!picture) return undefined;
  if (picture.stills) {
    const still = tick <= simulation.progress.indexedTick ? stillAt(picture.stills, tick) : undefined;
    return still && html`<img alt="Preview" src=${still.image.src} .style=${STILL_STYLE} />`;
  }
  if (!previews.has(picture)) previews.set(picture, new Preview());
  return Object.assign(previews.get(picture)!, { simulation, picture, tick });
}
