import { Task, TaskStatus } from '@lit/task';
import { html, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { messageOf } from '../../engine/base/index.ts';
import './message.ts';

/** A task for what a page fetches, with a "Try again" button for when it fails. */
export class Load<Value> extends Task<[fetch: () => Promise<Value>], Value> {
  /** The last value that arrived, with any edits by the page. Unlike `value`, it survives a later failure. */
  latest: Value | undefined;
  private fetch!: () => Promise<Value>;

  constructor(host: ReactiveControllerHost) {
    super(host, { task: ([fetch]) => fetch(), onComplete: (value) => (this.latest = value) });
  }

  get isLoading(): boolean {
    return this.status === TaskStatus.PENDING;
  }

  start(fetch: () => Promise<Value>): Promise<void> {
    this.fetch = fetch;
    return this.run([fetch]);
  }

  /** Why the last load failed, with a button that repeats it. */
  failure(heading: string): TemplateResult | undefined {
    if (this.error === undefined) return undefined;
    return html`<rt-message kind="error" .heading=${heading}>
      ${messageOf(this.error)}<button slot="actions" @click=${() => this.start(this.fetch)}>Try again</button>
    </rt-message>`;
  }
}
