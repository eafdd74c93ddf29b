import { html, nothing, type TemplateResult } from 'lit';
import type { ReplayPage } from '../../../server/protocol/types.ts';
import type { Load } from '../../ui/load.ts';

/** A button that adds the next page to a list, while there is one. */
export function showMore<Page extends ReplayPage>(
  list: Load<Page>,
  fetchPage: (cursor: string) => Promise<Page>,
): TemplateResult | typeof nothing {
  const { replays = [], next } = list.latest ?? {};
  if (!next) return nothing;
  const extend = async (): Promise<Page> => {
    const page = await fetchPage(next);
    return { ...page, replays: [...replays, ...page.replays] };
  };
  return html`<p><button @click=${() => list.isLoading || list.start(extend)}>Show more</button></p>`;
}
