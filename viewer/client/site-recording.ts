import { ownerLink } from '../../server/protocol/claims.ts';
import { RecordingClient } from '../../server/protocol/client.ts';
import { newSecret } from '../../server/protocol/ids.ts';
import type { Labels } from '../../server/protocol/labels.ts';
import type { ReplayInfo } from '../../server/protocol/types.ts';
import { type Chunk, Outbox } from './outbox.ts';
import { siteSecret } from './site-secret.ts';
import type { Connect, Progress, Upload } from './upload.ts';
import { UploadQueue } from './upload-queue.ts';

export interface RecordingOptions {
  /** The Retick server, as in `https://replays.example.com`. Without one, runs wait in the browser. */
  readonly server?: string | undefined;
  /** With false, nothing is stored or sent until `setConsent(true)`. The default is true. */
  readonly consent?: boolean;
  /** The share of runs that are recorded, from 0 to 1. The default is 1. */
  readonly sample?: number;
  /** Your own words for a run, which listings filter by, as in `{ build: '1.4.2', platform: 'itch' }`. */
  readonly labels?: Labels;
  /** Lists and ranks each run. By default a run is unlisted until its player publishes it. */
  readonly public?: boolean;
  /** For a server that takes recordings only with this token. */
  readonly uploadToken?: string;
}

/** How the present run stands with the server. */
export interface UploadStanding {
  /**
   * `off`: there is no consent, or the run is not in the sample. `ready`: nothing has been played yet.
   * `sending`, then `saved`: the server has it so far. `waiting`: it stays in the browser until the server takes it.
   * `refused`: the server will take no more of it.
   */
  readonly state: 'off' | 'ready' | 'sending' | 'saved' | 'waiting' | 'refused';
  /** What is wrong, and its cure. */
  readonly message: string | undefined;
  /** The replay's page, to share. It opens once the server has the run. */
  readonly link: string | undefined;
  /** The same page, for the player alone. The first browser that opens it may rename, publish and delete the run. */
  readonly ownerLink: string | undefined;
  /** Once the server has checked the run. */
  readonly verdict: ReplayInfo | undefined;
  /** False if the browser refuses storage, so that a `waiting` run ends with the page. Offer the download then. */
  readonly isStored: boolean;
}

/** Beyond this, the oldest runs that wait in the browser give way to new ones. */
const MAX_WAITING_RUNS = 100;

/**
 * Takes the bytes of one run after another from a page on any site, and stores and sends those that consent
 * and the sample allow. It knows nothing of what the bytes mean.
 */
export class SiteRecording {
  readonly queue: UploadQueue;
  private readonly game: { readonly id: string; readonly title: string };
  private readonly options: RecordingOptions;
  private readonly server: string | undefined;
  private readonly changed: () => void;
  private readonly warnings = new Set<string>();
  private hasConsent = false;
  private isSampled = false;
  private chunks: Chunk[] = [];
  private progress: Progress | undefined;
  private upload: Upload | undefined;

  /** `changed` is called whenever `standing` may have changed. */
  constructor(game: SiteRecording['game'], options: RecordingOptions, changed: () => void) {
    const { uploadToken, consent = true } = options;
    const origin = options.server?.replace(/\/+$/, '');
    const connect: Connect = ({ secret, claim }, signal) =>
      new RecordingClient({ origin: origin!, secret, claim, uploadToken, signal });
    this.game = game;
    this.options = options;
    this.server = origin;
    this.changed = changed;
    // Many games share one origin on a host such as GitHub Pages, and each may have its own server.
    this.queue = new UploadQueue(new Outbox(`retick-outbox-${game.id}`), origin ? connect : undefined);
    this.queue.addEventListener('change', () => {
      for (const upload of this.queue.all) {
        // Otherwise every later visit would send it again.
        if (upload !== this.upload && upload.trouble?.code === 'deleted') void this.queue.discard(upload.id);
        else this.warn(upload.trouble?.message ?? upload.notice);
      }
      changed();
    });
    if (consent) this.setConsent(true);
  }

  get standing(): UploadStanding {
    const { upload, server } = this;
    const isOn = this.hasConsent && this.isSampled;
    const link = upload && server ? `${server}/r/${upload.id}` : undefined;
    return {
      state: upload ? stateOf(upload, server) : isOn ? 'ready' : 'off',
      message: upload?.trouble?.message ?? upload?.notice,
      link,
      ownerLink: link && ownerLink(link, upload!.record.claim!),
      verdict: upload?.verdict,
      isStored: upload?.isStored ?? true,
    };
  }

  /** The present run as a `.retick` file, whether or not it is sent. */
  get file(): Blob {
    return new Blob(this.chunks);
  }

  /** The `meta` of a run's header, with labels of that run's own if it has any. The server reports a bad one. */
  metaOf(own?: Labels): { labels: Labels } | undefined {
    return (own ?? this.options.labels) && { labels: { ...this.options.labels, ...own } };
  }

  /** Begins a run, the first too. The run before goes on being sent. */
  begin(): void {
    this.isSampled = Math.random() < (this.options.sample ?? 1);
    this.chunks = [];
    this.progress = this.upload = undefined;
  }

  /** Takes the next whole chunks of the run's file. */
  append(chunk: Chunk, progress: Progress): void {
    this.chunks.push(chunk);
    this.progress = progress;
    this.pass();
  }

  /** Agreeing records the present run from its start. Withdrawing clears every run that waits in the browser. */
  setConsent(agrees: boolean): void {
    const { queue } = this;
    if (agrees === this.hasConsent) return;
    this.hasConsent = agrees;
    if (agrees) {
      if (this.server) void queue.catchUp();
      this.pass();
    } else {
      // Agreeing again would send the server a second copy of this run.
      this.isSampled &&= !this.upload;
      this.upload = undefined;
      for (const { id } of queue.all) void queue.discard(id);
      void this.keepNewest(0);
    }
  }

  /** Saves a run on the player's device, by default the present one. */
  download(file: Blob = this.file): void {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement('a'), { href, download: `${this.game.id}.retick` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Hands the upload the chunks that it lacks. */
  private pass(): void {
    if (!this.hasConsent || !this.isSampled || !this.progress) return;
    if (!this.upload) {
      void this.keepNewest(MAX_WAITING_RUNS - 1);
      this.upload = this.queue.begin({
        gameTitle: this.game.title,
        secret: siteSecret(this.game.id),
        claim: newSecret(),
        isPublic: this.options.public,
      });
    }
    this.upload.append(this.chunks.slice(this.upload.record.chunkCount), this.progress);
    this.changed();
  }

  private async keepNewest(count: number): Promise<void> {
    const sessions = (await this.queue.outbox.sessions()).sort((a, b) => b.writtenAt - a.writtenAt);
    for (const { id } of sessions.slice(count)) void this.queue.discard(id);
  }

  private warn(message: string | undefined): void {
    if (!message || this.warnings.has(message)) return;
    this.warnings.add(message);
    console.warn(`Retick: ${message}`);
  }
}

function stateOf({ isLost, trouble, isLagging }: Upload, server: string | undefined): UploadStanding['state'] {
  if (isLost) return 'refused';
  if (trouble || !server) return 'waiting';
  return isLagging ? 'sending' : 'saved';
}
