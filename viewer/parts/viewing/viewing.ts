import { duplicate, messageOf, RetickError } from '../../../engine/base/index.ts';
import type { GameEvent } from '../../../engine/game/index.ts';
import { getKeyframe } from '../../../server/protocol/client.ts';
import type { ReplayInfo } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';
import { type CartridgeUrls, cartridgeUrls } from '../../client/cartridge.ts';
import type { SimulationClient } from '../../simulation/client.ts';
import type { Moment } from '../../simulation/contract.ts';
import { spawnWorker } from '../../simulation/spawn.ts';
import type { Picture } from '../../stage/picture.ts';
import { isAudible, Speaker } from '../../stage/speaker.ts';
import { formatName } from '../../ui/format.ts';
import { Playhead } from '../transport/playhead.ts';
import { Landmarks } from './landmarks.ts';
import { LiveFeed } from './live-feed.ts';
import { openPlayable } from './playable.ts';

/** Panels are brought up to date at most this often. The picture is drawn on every frame. */
const INSPECT_MILLISECONDS = 100;
const STALL_MILLISECONDS = 10_000;

interface Parts {
  readonly info: ReplayInfo;
  readonly urls: CartridgeUrls;
  readonly simulation: SimulationClient;
  readonly picture: Picture | null;
  readonly viewProblem: string | undefined;
}

/**
 * One replay being watched. It fires `moment` for each tick shown, `inspect` for those that panels
 * should show too, and `change` for all else.
 */
export class Viewing extends EventTarget {
  info: ReplayInfo;
  readonly urls: CartridgeUrls;
  readonly simulation: SimulationClient;
  readonly picture: Picture | null;
  readonly playhead: Playhead;
  readonly speaker: Speaker;
  readonly landmarks: Landmarks;
  readonly live: LiveFeed;
  moment: Moment | undefined;
  /** The latest milestone that was played through, for screen readers. */
  announcement = '';
  /** Why the view did not load, or why the latest seek failed. */
  problem: string | undefined;
  /** Indexing has gone silent, as when a rule never returns. */
  stalled = false;
  /** The simulation outlives the page until this settles, so that Back does not end a video's export. */
  lastUse: Promise<void> | undefined;
  private requestedTick = -1;
  private hasLeaps = false;
  private heardTick = 0;
  private inspectedAt = 0;
  private isInspectionDue = false;
  private stallTimer: ReturnType<typeof setTimeout> | undefined;

  constructor({ info, urls, simulation, picture, viewProblem }: Parts, signal: AbortSignal) {
    super();
    this.info = info;
    this.urls = urls;
    this.simulation = simulation;
    this.picture = picture;
    this.problem = viewProblem;
    this.speaker = new Speaker(picture?.view);
    this.playhead = new Playhead(simulation.game.tickRate, simulation.progress.lastTick);
    picture?.playTo?.(this);
    this.landmarks = new Landmarks(this);
    this.live = new LiveFeed(this, signal);
    this.playhead.addEventListener('change', () => this.show());
    this.playhead.addEventListener('jump', () => {
      this.heardTick = this.playhead.tick;
    });
    simulation.addEventListener('progress', () => this.noteProgress());
    signal.addEventListener('abort', () => {
      this.playhead.pause();
      this.speaker.stop();
      clearTimeout(this.stallTimer);
    });
  }

  /** Aborting the signal closes the viewing. Call `start` once the playhead stands where it should. */
  static async open(id: string, signal: AbortSignal): Promise<Viewing> {
    // The worker boots while the replay is on its way.
    const worker = spawnWorker();
    let viewing: Viewing | undefined;
    signal.addEventListener('abort', async () => {
      await viewing?.lastUse;
      worker.terminate();
      viewing?.simulation.close();
    });
    try {
      const [info, file] = await Promise.all([api({ signal }).getReplay(id), api({ signal }).getReplayFile(id)]);
      if (!info.cartridge) {
        const why = `It was recorded with ${info.game} rules ${info.version}, which this server does not have.`;
        throw new RetickError('missing_cartridge', info.problem ?? why);
      }
      const urls = cartridgeUrls(info.cartridge, info.gameTitle);
      let viewProblem: string | undefined;
      const onViewError = (error: unknown): null => {
        viewProblem = `The picture cannot be shown, so here is the state. ${messageOf(error)}`;
        return null;
      };
      const { simulation, picture } = await openPlayable({ urls, file }, worker, { onViewError });
      if (signal.aborted) simulation.close();
      signal.throwIfAborted();
      if (!urls.captured) simulation.findKeyframe = (until) => getKeyframe(api({ signal }), id, until);
      viewing = new Viewing({ info, urls, simulation, picture, viewProblem }, signal);
      return viewing;
    } catch (error) {
      worker.terminate();
      throw error;
    }
  }

  start(): void {
    this.noteProgress();
    this.live.start();
  }

  setInfo(info: ReplayInfo): void {
    this.info = info;
    this.noteProgress();
  }

  /** A few words for an event: the view's, else its type. */
  describe(event: GameEvent): string {
    try {
      return String(this.picture?.view.describe?.(duplicate(event)) ?? formatName(event.type));
    } catch {
      return formatName(event.type);
    }
  }

  changed(): void {
    this.dispatchEvent(new Event('change'));
  }

  private noteProgress(): void {
    const { simulation, playhead } = this;
    const { lastTick, done, leaps = [] } = simulation.progress;
    // What came from a keyframe is shown again once indexing has its own word on it.
    if (this.hasLeaps && leaps.length === 0) this.requestedTick = -1;
    this.hasLeaps = leaps.length > 0;
    playhead.setExtent(lastTick, simulation.readyFrom(playhead.tick), this.live.isLive);
    void this.landmarks.catchUp();
    this.stalled = false;
    clearTimeout(this.stallTimer);
    if (!done) {
      this.stallTimer = setTimeout(() => {
        this.stalled = true;
        this.changed();
      }, STALL_MILLISECONDS);
    }
    this.changed();
  }

  private show(): void {
    const { tick, tickRate } = this.playhead;
    this.playhead.readyTick = this.simulation.readyFrom(tick);
    const isHeard = isAudible(this.playhead);
    this.speaker.accompany(isHeard ? this.moment?.state : undefined);
    if (tick === this.requestedTick) return;
    this.requestedTick = tick;
    const isRunningOn = tick >= this.heardTick && tick - this.heardTick <= tickRate;
    if (!isHeard || !isRunningOn) this.heardTick = tick;
    this.simulation.seek(tick, Math.min(this.heardTick, tick - 1)).then(
      (moment) => moment && this.arrive(moment),
      (error) => {
        this.problem = messageOf(error);
        this.playhead.pause();
        this.changed();
      },
    );
  }

  private arrive(moment: Moment): void {
    const { tick } = moment.state;
    this.moment = moment;
    if (tick <= this.playhead.tick && tick > this.heardTick) {
      const unheard = moment.events.filter((event) => event.tick > this.heardTick);
      const milestone = unheard.findLast(({ type }) => this.simulation.game.milestones.includes(type));
      if (milestone) this.announcement = this.describe(milestone);
      this.speaker.play(unheard);
      this.heardTick = tick;
    }
    this.dispatchEvent(new Event('moment'));
    this.inspect();
  }

  /** Panels cost more to lay out than the picture does to draw, so they wait until it is on screen. */
  private inspect(): void {
    if (this.isInspectionDue) return;
    this.isInspectionDue = true;
    const tell = (): void => {
      this.isInspectionDue = false;
      this.inspectedAt = performance.now();
      this.dispatchEvent(new Event('inspect'));
    };
    requestAnimationFrame(() => setTimeout(tell, this.inspectedAt + INSPECT_MILLISECONDS - performance.now()));
  }
}
