import { formatNumber } from '../../ui/format.ts';
import type { Still } from '../picture.ts';

export const COVER_STYLES = `
  .cover { position: absolute; z-index: 3; inset: 0; }
  .cover img { width: 100%; height: 100%; object-fit: contain; background: #111; }
  .cover label {
    position: absolute; left: 50%; bottom: 1em; translate: -50%; display: grid; gap: 0.3em; padding: 0.5em 1em;
    border-radius: 0.6em; background: #060909dd; font-size: calc(13px / var(--scale, 1)); white-space: nowrap;
    animation: wait 0.25s step-end;
  }
  .cover progress { width: 100%; height: 0.8em; accent-color: #5ee0c0; }
  @keyframes wait { from { opacity: 0; } }
`;

/** Lies over the page while that is on its way to a tick: a thumbnail, and how far the page has come. */
export class Cover {
  private readonly element = Object.assign(document.createElement('div'), { className: 'cover', hidden: true });
  private readonly image = Object.assign(new Image(), { alt: '' });
  private readonly words = new Text();
  private readonly progress = document.createElement('progress');

  constructor(room: HTMLElement) {
    const label = document.createElement('label');
    label.append(this.words, this.progress);
    this.element.append(this.image, label);
    room.append(this.element);
  }

  /** Without a still, the page below stays in sight. */
  show(still: Still | undefined, reachedTick: number, tick: number): void {
    this.element.hidden = false;
    this.image.hidden = !still;
    if (still && this.image.src !== still.image.src) this.image.src = still.image.src;
    this.words.data = `Running to tick ${formatNumber(tick)}`;
    this.progress.value = reachedTick / (tick || 1);
  }

  hide(): void {
    this.element.hidden = true;
  }
}
