import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { until } from 'lit/directives/until.js';
import { History } from 'lucide';
import { readMachines } from '../../../engine/game/index.ts';
import { api } from '../../client/api.ts';
import type { ShownSession } from '../../client/frames.ts';
import type { Picture } from '../../stage/picture.ts';
import { icon } from '../../ui/icon.ts';
import { baseStyles } from '../../ui/styles.ts';
import type { MomentLink } from '../../view.ts';

export function linksNow(session: ShownSession, picture: Picture | null): readonly MomentLink[] {
  if (!picture?.view.links) return [];
  const { world, machines } = session.state;
  try {
    return picture.view.links(world, readMachines(machines)) ?? [];
  } catch (error) {
    console.warn("The view's links failed.", error);
    return [];
  }
}

/** Links to moments in other replays. They open in a new tab, which pauses the game rather than ending it. */
@customElement('rt-play-links')
export class PlayLinks extends LitElement {
  static override styles = [
    baseStyles,
    css`:host { display: flex; flex-wrap: wrap; gap: 8px; } .button { white-space: normal; }`,
  ];

  @property({ attribute: false }) links: readonly MomentLink[] = [];
  private readonly rendered = new Map<string, Promise<TemplateResult>>();

  override render(): unknown {
    return this.links.map((link) => {
      const key = JSON.stringify(link);
      if (!this.rendered.has(key)) this.rendered.set(key, renderLink(link));
      return until(this.rendered.get(key));
    });
  }
}

async function renderLink({ label, replay, tick }: MomentLink): Promise<TemplateResult> {
  const found = await api()
    .findDigest(replay)
    .catch(() => undefined);
  if (!found) return html`<span class="muted small">${label}: that replay is not available here.</span>`;
  return html`<a class="button" href="/r/${found.id}?t=${tick}" target="_blank">${icon(History)}${label}</a>`;
}
