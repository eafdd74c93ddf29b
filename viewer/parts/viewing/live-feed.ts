import { messageOf } from '../../../engine/base/index.ts';
import { api, RequestError, replayPath } from '../../client/api.ts';
import type { Viewing } from './viewing.ts';

const POLL_MILLISECONDS = { live: 400, pending: 1000, failing: 2000, dormant: 5000 };
/** While no chunks come, the status is asked for on every so many polls. */
const POLLS_A_STATUS = 4;
/** A proxy may pass no sockets. Polling then brings the chunks, and a socket is tried again only this often. */
const SOCKET_MILLISECONDS = 10_000;
/** A chunk arrives about once a second. Starting this far behind keeps playback smooth between chunks. */
const LAG_SECONDS = 1;
const MAX_LAG_SECONDS = 2.5;

/** Keeps an unfinished or unverified replay up to date, and keeps a spectator near its newest tick. */
export class LiveFeed {
  /** The playhead keeps up with the player. Pausing or seeking ends that. */
  following = false;
  /** Why the latest poll failed. */
  trouble: { readonly message: string; readonly isFinal: boolean } | undefined;
  private readonly viewing: Viewing;
  private readonly signal: AbortSignal;
  private quietPolls = 0;
  /** While there is one, the server pushes the chunks, and the polls ask only for the status. */
  private socket: WebSocket | undefined;
  private socketTriedAt = -Infinity;
  private pushed: Promise<void> | undefined;

  constructor(viewing: Viewing, signal: AbortSignal) {
    this.viewing = viewing;
    this.signal = signal;
    signal.addEventListener('abort', () => this.hangUp());
    const { playhead } = viewing;
    playhead.addEventListener('jump', () => this.setFollowing(false));
    playhead.addEventListener('change', () => {
      if (!playhead.playing || playhead.reverse || playhead.speed < 1 || playhead.loop) this.setFollowing(false);
    });
  }

  /** More ticks may come. A spectator who follows keeps waiting for them, even once a long pause has been verified. */
  get isLive(): boolean {
    const { info, simulation } = this.viewing;
    const { ending, fault } = simulation.progress;
    const isOpen = info.status === 'recording' || (this.following && !info.problem);
    return isOpen && !ending && !fault && !this.trouble?.isFinal;
  }

  /** Ticks are coming at this moment: the player has neither paused nor left. */
  get isBeingPlayed(): boolean {
    return this.isLive && this.viewing.info.live;
  }

  /** The words on the button that follows the player. */
  get edgeLabel(): string {
    if (this.isBeingPlayed) return this.following ? 'Live' : 'Return to live';
    return this.following ? 'Waiting for the player' : 'Follow';
  }

  start(): void {
    if (this.signal.aborted) return;
    const { info, simulation } = this.viewing;
    const isPending = info.status === 'pending' || info.status === 'recording';
    if (this.trouble) this.hangUp();
    else if (this.isLive && !this.socket && performance.now() - this.socketTriedAt > SOCKET_MILLISECONDS) this.listen();
    if (this.trouble?.isFinal || (simulation.progress.ending && !isPending)) return;
    // An unfinished replay that gets no new chunks may still be continued by its player.
    const pace = this.trouble
      ? 'failing'
      : this.isBeingPlayed
        ? 'live'
        : isPending || this.isLive
          ? 'pending'
          : 'dormant';
    setTimeout(() => this.poll(), POLL_MILLISECONDS[pace]);
  }

  follow(): void {
    const { playhead } = this.viewing;
    playhead.setLoop(null);
    playhead.setSpeed(1);
    playhead.seek(playhead.lastTick - LAG_SECONDS * playhead.tickRate);
    playhead.play();
    this.setFollowing(true);
  }

  private setFollowing(following: boolean): void {
    if (following === this.following) return;
    this.following = following;
    this.viewing.changed();
  }

  private listen(): void {
    const { info, simulation } = this.viewing;
    const url = `${location.origin.replace(/^http/, 'ws')}${replayPath(info.id)}/live`;
    this.socketTriedAt = performance.now();
    this.socket = Object.assign(new WebSocket(`${url}?after=${simulation.progress.loggedTicks}`), {
      binaryType: 'arraybuffer',
      onclose: () => this.hangUp(),
      onmessage: ({ data }: MessageEvent) => {
        this.quietPolls = 0;
        // If it cannot be read, the next poll fetches it again and says why.
        this.pushed = simulation.append(new Uint8Array(data)).catch(() => this.hangUp());
      },
    });
  }

  private hangUp(): void {
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
    this.socket = undefined;
  }

  private async poll(): Promise<void> {
    const { viewing, signal } = this;
    if (signal.aborted) return;
    const { simulation, playhead } = viewing;
    const { id } = viewing.info;
    try {
      const isPushed = this.socket !== undefined;
      await this.pushed;
      const { ending, loggedTicks } = simulation.progress;
      const chunks = ending || isPushed ? undefined : await api({ signal }).getTail(id, loggedTicks);
      if (chunks) await simulation.append(chunks);
      this.quietPolls = chunks ? 1 : this.quietPolls + 1;
      const isQuiet = this.quietPolls % POLLS_A_STATUS === 0;
      if (!this.isLive || isQuiet || (this.quietPolls === 1 && !viewing.info.live))
        viewing.info = await api({ signal }).getReplay(id);
      // A connection can die without a word.
      if (isQuiet && (viewing.info.finished || viewing.info.ticks > simulation.progress.loggedTicks)) this.hangUp();
      this.trouble = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.trouble = explain(error);
    }
    viewing.setInfo(viewing.info);
    if (this.following && playhead.lastTick - playhead.tick > MAX_LAG_SECONDS * playhead.tickRate) this.follow();
    this.start();
  }
}

function explain(error: unknown): NonNullable<LiveFeed['trouble']> {
  if (error instanceof RequestError && error.status === 404)
    return { message: 'This replay is no longer on the server. What has arrived still plays.', isFinal: true };
  if (error instanceof RequestError && (error.status === 0 || error.status >= 429))
    return {
      message: 'The server is not answering. What has arrived still plays, and the rest will follow.',
      isFinal: false,
    };
  return { message: `This replay cannot be followed further. ${messageOf(error)} Reload to try again.`, isFinal: true };
}
