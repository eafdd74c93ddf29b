import { html, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { messageOf } from '../../engine/base/index.ts';
import './message.ts';

/** Something that a page fetches. When loads overlap, the newest wins. */
export class Load<Value> {
  value: Value | undefined;
  error: string | undefined;
  isLoading = false;
  private readonly host: ReactiveControllerHost;
  private fetch: (() => Promise<Value>) | undefined;

  constructor(host: ReactiveControllerHost) {
    this.host = host;
  }

  /** The value before stays until the new one arrives. */
  async run(fetch: () => Promise<Value>): Promise<void> {
    this.fetch = fetch;
    this.settle({ isLoading: true });
    const result = await fetch().then(
      (value) => ({ value, error: undefined }),
      (error) => ({ error: messageOf(error) }),
    );
    if (fetch === this.fetch) this.settle({ ...result, isLoading: false });
  }

  /** Why the last load failed, with a button that repeats it. */
  failure(heading: string): TemplateResult | undefined {
    if (this.error === undefined) return undefined;
    return html`<rt-message kind="error" .heading=${heading}>
      ${this.error}<button slot="actions" @click=${() => this.run(this.fetch!)}>Try again</button>
    </rt-message>`;
  }

  private settle(fields: { value?: Value; error?: string; isLoading: boolean }): void {
    Object.assign(this, fields);
    this.host.requestUpdate();
  }
}
