import type { ReactiveController, ReactiveControllerHost } from 'lit';

/**
 * Renders an element again whenever a source fires an event. The source may be set late, or replaced.
 *
 * @example new Follow(this, () => this.playhead, 'change');
 */
export class Follow implements ReactiveController {
  private readonly source: () => EventTarget | undefined;
  private readonly type: string;
  private readonly listener: () => void;
  private followed: EventTarget | undefined;

  constructor(
    host: ReactiveControllerHost,
    source: () => EventTarget | undefined,
    type: string,
    listener = (): void => host.requestUpdate(),
  ) {
    this.source = source;
    this.type = type;
    this.listener = listener;
    host.addController(this);
  }

  hostConnected(): void {
    this.hostUpdate();
  }

  hostUpdate(): void {
    const source = this.source();
    if (source === this.followed) return;
    this.hostDisconnected();
    this.followed = source;
    source?.addEventListener(this.type, this.listener);
  }

  hostDisconnected(): void {
    this.followed?.removeEventListener(this.type, this.listener);
    this.followed = undefined;
  }
}
