import { css, LitElement, type nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { listChoices, quote } from '../../../engine/base/index.ts';
import { parseWatchedPath } from '../../simulation/watched-path.ts';
import { QueryReader } from '../../ui/query-reader.ts';
import { SPEEDS } from '../transport/playhead.ts';
import { PARAMETERS, REPEATED, readAddress, readRange } from './address.ts';
import { PANELS } from './workbench.ts';

/** Says which parts of a player's address could not be used. The page itself speaks of `t`, which it must know first. */
@customElement('rt-address-notice')
export class AddressNotice extends LitElement {
  static override styles = css`:host { display: contents; }`;

  @property({ attribute: false }) query!: URLSearchParams;

  override render(): TemplateResult | typeof nothing {
    const reader = new QueryReader(this.query, PARAMETERS, REPEATED);
    const { loop, zoom, select, plot = [], panels } = readAddress(this.query);
    reader.choice('speed', SPEEDS.map(String));
    // Whether a range can be read does not depend on the tick rate.
    for (const range of [loop, zoom])
      if (range && !readRange(range, 1)) reader.ignore(`${quote(range)} is not a range of ticks, such as 60-120.`);
    for (const path of [select, ...plot])
      if (path && !parseWatchedPath(path)) reader.ignore(`${quote(path)} is not a path, such as world.enemies[3].hp.`);
    for (const name of panels && panels !== 'none' ? panels.split(',') : [])
      if (!PANELS.some((panel) => panel === name))
        reader.ignore(`There is no panel ${quote(name)}, only ${listChoices(PANELS)}.`);
    return reader.notice();
  }
}
