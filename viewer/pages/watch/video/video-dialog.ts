import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { messageOf } from '../../../../engine/base/index.ts';
import type { SimulationClient } from '../../../simulation/client.ts';
import type { Picture } from '../../../stage/picture.ts';
import { channelsOf, MAX_AUDIBLE_SPEED } from '../../../stage/speaker.ts';
import '../../../ui/dialog.ts';
import type { Dialog } from '../../../ui/dialog.ts';
import { download } from '../../../ui/download.ts';
import { formatName } from '../../../ui/format.ts';
import '../../../ui/message.ts';
import type { Playhead, TickRange } from '../../../parts/transport/playhead.ts';
import { outOfRange, parseTick } from '../../../parts/transport/transport.ts';
import { baseStyles } from '../../../ui/styles.ts';
import { toast } from '../../../ui/toast.ts';
import { type Clip, clipSeconds, frameSize, MAX_VIDEO_MINUTES } from './clip.ts';
import { encodeVideo } from './video.ts';

export interface VideoSubject {
  readonly simulation: SimulationClient;
  readonly picture: Picture;
  readonly playhead: Playhead;
}

const HEIGHTS = [360, 720, 1080];
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const FIRST_CLIP_SECONDS = 15;

@customElement('rt-video-dialog')
class VideoDialog extends LitElement {
  static override styles = [
    baseStyles,
    css`
      .fields { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; margin: 0; padding: 0; border: 0; }
      .row { justify-content: end; }
      progress { width: 100%; accent-color: var(--rt-accent); }
    `,
  ];

  subject!: VideoSubject;
  onClose!: () => void;
  @state() private problem: string | undefined;
  /** From 0 to 1, while encoding. */
  @state() private share: number | undefined;
  @query('rt-dialog') private dialog!: Dialog;
  private readonly stop = new AbortController();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stop.abort();
    this.onClose();
  }

  override render(): TemplateResult {
    return html`<rt-dialog open heading="Export a video" .isBusy=${this.share !== undefined} @close=${() => this.remove()}>
      ${'VideoEncoder' in window ? this.renderForm() : html`<rt-message kind="warning">${whyNoEncoder()}</rt-message>`}
    </rt-dialog>`;
  }

  private renderForm(): TemplateResult {
    const { share, problem, subject } = this;
    const { from, to } = firstRange(subject.playhead);
    const isBusy = share !== undefined;
    const sounds = soundChoices(subject.picture);
    const aboutSound =
      sounds.length > 0 ? `A video faster than ${MAX_AUDIBLE_SPEED}× is silent.` : 'The video has no sound.';
    return html`<form class="stack" @submit=${this.submit}>
      <p class="muted small">Give ticks, or times such as 1:30. ${aboutSound}</p>
      <fieldset class="fields" ?disabled=${isBusy}>
        <label class="field">From<input name="from" required autocomplete="off" value=${from} /></label>
        <label class="field">To<input name="to" required autocomplete="off" value=${to} /></label>
        <label class="field">Size<select name="height">
          ${HEIGHTS.map((height) => html`<option value=${height} ?selected=${height === 720}>${frameSize(subject.picture.view, height).width} × ${height}</option>`)}
        </select></label>
        <label class="field">Speed<select name="speed">
          ${SPEEDS.map((speed) => html`<option value=${speed} ?selected=${speed === 1}>${speed}×</option>`)}
        </select></label>
        ${
          sounds.length > 0
            ? html`<label class="field">Sound<select name="sound">
              ${sounds.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
            </select></label>`
            : nothing
        }
      </fieldset>
      ${problem ? html`<rt-message kind="error">${problem}</rt-message>` : nothing}
      ${isBusy ? html`<progress aria-label="Encoded" value=${share}></progress>` : nothing}
      <div class="row">
        <button type="button" @click=${this.close}>Cancel</button>
        <button class="primary" ?disabled=${isBusy}>Export</button>
      </div>
    </form>`;
  }

  private async submit(event: Event): Promise<void> {
    event.preventDefault();
    const { simulation, picture, playhead } = this.subject;
    const onProgress = (share: number): void => {
      this.share = share;
    };
    this.problem = undefined;
    try {
      const clip = readClip(new FormData(event.target as HTMLFormElement), playhead);
      onProgress(0);
      const { video, extension } = await encodeVideo({
        simulation,
        picture,
        clip,
        signal: this.stop.signal,
        onProgress,
      });
      download(`${simulation.game.id}-${clip.from}-${clip.to}${extension}`, video);
      this.close();
      toast('The video is in your downloads.');
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.share = undefined;
  }

  private close(): void {
    this.dialog.open = false;
  }
}

/** Offers the loop, or else the seconds from the playhead on, as a video. Resolves once the dialog has closed. */
export function openVideoDialog(subject: VideoSubject): Promise<void> {
  subject.playhead.pause();
  return new Promise((onClose) => document.body.append(Object.assign(new VideoDialog(), { subject, onClose })));
}

function soundChoices({ view }: Picture): [Clip['sound'], string][] {
  const channels = channelsOf(view);
  if (channels.length === 0) return [];
  const withoutMusic: [Clip['sound'], string][] = channels.length > 1 ? [['sounds', 'Sounds only']] : [];
  return [['all', formatName(channels.join(' and '))], ...withoutMusic, ['none', 'None']];
}

function firstRange({ loop, tick, lastTick, tickRate }: Playhead): TickRange {
  const ticks = FIRST_CLIP_SECONDS * tickRate;
  const from = Math.max(0, Math.min(tick, lastTick - ticks));
  return loop ?? { from, to: Math.min(lastTick, from + ticks) };
}

function readClip(form: FormData, { tickRate, lastTick }: Playhead): Clip {
  const [from, to] = ['from', 'to'].map((name) => parseTick(String(form.get(name)), tickRate));
  if (from === undefined || to === undefined) throw new Error('Type a tick, such as 1200, or a time, such as 1:30.');
  if (to > lastTick) throw new Error(outOfRange(to, lastTick));
  if (from >= to) throw new Error('The range must end after it begins.');
  const speed = Number(form.get('speed'));
  const sound = ((speed <= MAX_AUDIBLE_SPEED && form.get('sound')) || 'none') as Clip['sound'];
  const clip = { from, to, speed, sound, height: Number(form.get('height')) };
  if (clipSeconds(clip, tickRate) <= MAX_VIDEO_MINUTES * 60) return clip;
  throw new Error(`A video may last ${MAX_VIDEO_MINUTES} minutes at most. Choose a shorter range or a higher speed.`);
}

function whyNoEncoder(): string {
  const cure = isSecureContext
    ? 'Try a current Chrome, Edge, Firefox or Safari.'
    : 'Browsers allow that only over HTTPS, or on the machine that runs the server.';
  return `This browser cannot encode video here. ${cure} The HTML export works everywhere.`;
}
