import { html, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { messageOf } from '../../../engine/base/index.ts';
import type { ApiClient } from '../../../server/protocol/client.ts';
import type { RunTally } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import '../../ui/message.ts';

const MIN_PAUSE_MILLISECONDS = 500;
const MAX_PAUSE_MILLISECONDS = 3000;
/** Asking takes the processor from the playing, so a slow answer is followed by a longer pause. */
const PAUSES_AN_ANSWER = 2;

type Fetch<Query, Answer> = (client: ApiClient, query: Query & { follow?: boolean }) => Promise<Answer>;

export function isPartial({ playing, waiting }: RunTally): boolean {
  return playing || waiting > 0;
}

/** Fetches an answer for each side, and again for as long as the server is playing runs for them. */
export class Figures<Query extends object, Answer extends { readonly tally: RunTally }> implements ReactiveController {
  /** Those of the last question stay until new ones come, so that the page does not jump. */
  answers: readonly Answer[] | undefined;
  isStale = false;
  private error: unknown;
  private readonly host: ReactiveControllerHost;
  private readonly fetch: Fetch<Query, Answer>;
  private queries: readonly Query[] = [];
  private stop = new AbortController();

  constructor(host: ReactiveControllerHost, fetch: Fetch<Query, Answer>) {
    this.host = host;
    this.fetch = fetch;
    host.addController(this);
  }

  /** Does nothing if that is the question already. */
  ask(queries: readonly Query[]): void {
    if (JSON.stringify(queries) === JSON.stringify(this.queries)) return;
    if (queries.length !== this.queries.length) this.answers = undefined;
    this.queries = queries;
    void this.askAgain();
  }

  async askAgain(): Promise<void> {
    this.stop.abort();
    this.stop = new AbortController();
    const { signal } = this.stop;
    this.error = undefined;
    this.isStale = this.queries.length > 0;
    this.host.requestUpdate();
    try {
      for (let follow = false; this.queries.length > 0 && !signal.aborted; ) {
        const began = performance.now();
        const answers = await Promise.all(
          this.queries.map((query) => this.fetch(api({ signal }), { ...query, follow })),
        );
        if (signal.aborted) return;
        Object.assign(this, { answers, isStale: false });
        this.host.requestUpdate();
        if (!answers.some(({ tally }) => isPartial(tally))) return;
        // A live session is always out of date, so asking for more playing each time would never end.
        follow = answers.every(({ tally }) => tally.waiting === 0);
        const pause = Math.max(MIN_PAUSE_MILLISECONDS, PAUSES_AN_ANSWER * (performance.now() - began));
        await new Promise((resolve) => setTimeout(resolve, Math.min(pause, MAX_PAUSE_MILLISECONDS)));
      }
    } catch (error) {
      if (signal.aborted) return;
      Object.assign(this, { error, answers: undefined, isStale: false });
      this.host.requestUpdate();
    }
  }

  hostDisconnected(): void {
    this.stop.abort();
    this.queries = [];
  }

  failure(heading: string): TemplateResult | undefined {
    if (this.error === undefined) return undefined;
    return html`<rt-message kind="error" .heading=${heading}>
      ${messageOf(this.error)}<button slot="actions" @click=${() => this.askAgain()}>Try again</button>
    </rt-message>`;
  }
}
