import { checkpointIndex, encodeFrom, type ReplayHeader } from '../../../../engine/replay/index.ts';
import type { Fingerprint, PageDesync, PageMoment, RunRequest, RunResult } from '../../contract.ts';
import { captureOf, type Size, usualMs } from '../../header.ts';
import type { Extension, Play, Report, Requests, Start } from '../../messages.ts';
import { placeOfCaller } from '../observe/index.ts';
import { type Inspector, inspect } from '../observe/inspect.ts';
import { relocate } from '../outside/relocate.ts';
import { real } from '../real.ts';
import { Recording } from '../recording.ts';
import { Runtime } from '../runtime.ts';
import { install } from '../start/install.ts';
import { browserName, followScreen, liveTick, newLog } from '../start/live.ts';
import type { Job } from '../steps.ts';
import { offerUploadCalls } from '../upload-calls.ts';
import { imitateFeatures, stayOnPage } from './imitate.ts';
import { imitateLocale } from './locale.ts';
import { Player } from './player.ts';
import { ReplayedReads } from './replayed-reads.ts';
import { furnishSandbox } from './sandbox.ts';
import { heldShelves } from './shelves.ts';

const MAX_RESIZE_WAIT_MS = 200;
/** A driven frame waits this long for what the page has just asked for, so that a bot does not outrun the loading. */
const MAX_DRIVEN_WAIT_MS = 300;
const DRIVEN_RATE = 60;
const USUAL_PICTURE_WIDTH = 640;

/** The hash in the address that the files are served under. */
const cartridge = /[0-9a-f]{64}/.exec(location.pathname)?.[0];

/** A game's page in Retick's own frame, where it is replayed, played or taken over. */
export class FramedPage implements Requests {
  private readonly runtime: Runtime<ReplayedReads>;
  private readonly inspector: Inspector;
  private readonly report: (report: Report) => void;
  private readonly leaks: PageMoment['leaks'][number][] = [];
  private readonly browser = browserName();
  private player: Player | undefined;
  private play: Partial<Play> = {};
  private desync: PageDesync | undefined;
  private isPaused = false;
  private awaitedCount = 0;
  private onWindowResize = (): void => {};

  constructor(start: Start, report: FramedPage['report']) {
    this.report = report;
    const isLive = 'play' in start;
    const runtime = new Runtime(isLive, new ReplayedReads());
    this.runtime = runtime;
    runtime.onLeak = (api) => this.leaks.push({ api, tick: runtime.tick, place: placeOfCaller() });
    real.listen(window, 'resize', (event: Event) => event.isTrusted && this.onWindowResize());
    stayOnPage(runtime);

    const log = isLive ? newLog(start.play, { ...start.size, page: pageName() }) : start.replay;
    if (isLive) {
      this.play = start.play;
      this.record(log, 0);
    } else {
      this.player = new Player(runtime, log, (size) => this.resize(size));
    }
    const shelves = heldShelves(this.play.storage ?? {}, (storage) => isLive && report({ type: 'store', storage }));
    const { root = '/', siteBase = '/' } = document.currentScript?.dataset ?? {};
    relocate(runtime, new URL(root, location.href).href, siteBase);
    furnishSandbox(runtime.clock);
    const { observer, features } = install(runtime, log, shelves, () => this.play.allowsText === true, inspect);
    this.inspector = observer;
    offerUploadCalls(runtime);
    if (isLive) this.followScreen();
    else {
      imitateFeatures(features);
      imitateLocale(captureOf(log));
    }
  }

  extend(extension: Extension): void {
    this.player?.extend(extension);
  }

  run(request: RunRequest): Promise<RunResult> {
    return this.inTurn(this.running(request));
  }

  takeOver(parent: NonNullable<ReplayHeader['parent']>, changes: Partial<Play>): Promise<void> {
    return this.inTurn(this.takingOver(parent, changes));
  }

  picture(width = USUAL_PICTURE_WIDTH): Promise<string> {
    return this.runtime.reads.aside(() => this.inspector.picture(width));
  }

  finish(): Promise<void> {
    return new Promise((resolve) => this.runtime.steps.once(() => resolve(this.runtime.stop())));
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
  }

  private *running({ toTick, show = 'last', fingerprints, states, detail }: RunRequest): Generator<unknown, RunResult> {
    const { runtime, inspector, player } = this;
    const lastTick = player ? Math.min(toTick, player.log.ticks) : this.play.isDriven ? toTick : 0;
    const prints: Fingerprint[] = [];
    const shown = (): string => JSON.stringify([inspector.state() ?? null, inspector.outcome()]);
    // Before the first frame the author's function would run outside the log, and might change the game.
    const texts = states ? [runtime.tick === 0 ? '[]' : shown()] : undefined;
    let endDetail: (() => RunResult['detail']) | undefined;
    runtime.isShown = show === 'all';
    while (runtime.tick < lastTick && (player || runtime.recording)) {
      if (detail && runtime.tick === lastTick - 1) endDetail = inspector.startDetail();
      if (player) yield* player.tick();
      else yield* this.drivenTick();
      texts?.push(shown());
      if (fingerprints) prints.push(inspector.fingerprint());
      if (player) this.audit(player);
    }
    const frame = detail ? (endDetail ?? inspector.startDetail())() : undefined;
    if (show !== 'none') inspector.draw();
    if (!player) runtime.isShown = true;
    return {
      ...this.moment(),
      ...(texts && { states: texts }),
      ...(fingerprints && { fingerprints: prints }),
      ...(frame && { detail: frame }),
    };
  }

  private *drivenTick(): Job {
    const { runtime } = this;
    const awaited = runtime.awaited.slice(this.awaitedCount);
    this.awaitedCount = runtime.awaited.length;
    const haveCome = (): boolean => awaited.every(({ hasCome }) => hasCome);
    if (!haveCome()) {
      yield new Promise<void>((resolve) => {
        real.setTimeout(resolve, MAX_DRIVEN_WAIT_MS);
        runtime.onArrival = () => haveCome() && resolve();
      });
    }
    yield* liveTick(runtime, this.inspector, usualMs(runtime.tick + 1, DRIVEN_RATE));
  }

  private audit(player: Player): void {
    const { tick } = this.runtime;
    const { log } = player;
    if (this.desync || (tick % log.tickRate !== 0 && tick !== log.ticks)) return;
    const recorded = log.checkpoints[checkpointIndex(tick, log.tickRate)]!;
    if (recorded === this.inspector.checkpoint()) return;
    player.hasGoneWrong = true;
    this.desync = this.inspector.desync(recorded, {
      leaks: this.leaks,
      missing: player.missing,
      recordedBrowser: captureOf(log).browser,
      browser: this.browser,
      isStandIn: Boolean(cartridge && log.cartridge && cartridge !== log.cartridge),
    });
  }

  // biome-ignore lint/correctness/useYield: a job of one step
  private *takingOver(parent: NonNullable<ReplayHeader['parent']>, changes: Partial<Play>): Job {
    const { runtime, player } = this;
    if (!player) throw new Error('This page is already being played.');
    if (this.desync) throw new Error(`A replay cannot be taken over after its desync at tick ${this.desync.tick}.`);
    const past = player.past();
    const { playedBy = 'person', cartridge = past.cartridge, meta } = changes;
    const header = { playedBy, cartridge, meta: { ...meta, capture: past.meta!.capture } };
    this.record({ ...past, ...header, parent: { ...parent, tick: runtime.tick } }, this.inspector.checkpoint());
    for (const entry of runtime.reads.takeOver()) runtime.recording!.add(entry);
    this.player = undefined;
    this.play = changes;
    this.inspector.draw();
    runtime.isLive = true;
    runtime.isShown = true;
    this.followScreen();
  }

  private record(log: Player['log'], checkpoint: number): void {
    this.runtime.recording = new Recording(log, log.ticks === 0 ? 0 : checkpoint, {
      save: (replay, savedTick) =>
        this.report({ type: 'save', bytes: encodeFrom(replay, savedTick), moment: this.moment(!this.play.isDriven) }),
      onEnd: (ending) => this.report({ type: 'end', ending }),
    });
  }

  private followScreen(): void {
    if (!this.play.isDriven) followScreen(this.runtime, this.inspector, () => this.isPaused);
  }

  private moment(hasEvents = true): PageMoment {
    const { inspector, desync, leaks } = this;
    const events = hasEvents ? inspector.takeEvents() : [];
    const moment = { tick: this.runtime.tick, state: inspector.state(), outcome: inspector.outcome(), events, leaks };
    return desync ? { ...moment, desync } : moment;
  }

  private resize(size: Size): Promise<void> {
    this.report({ type: 'resize', size });
    return new Promise((resolve) => {
      this.onWindowResize = resolve;
      real.setTimeout(resolve, MAX_RESIZE_WAIT_MS);
    });
  }

  private inTurn<Result>(job: Generator<unknown, Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      function* settling(): Job {
        try {
          resolve(yield* job);
        } catch (error) {
          reject(error);
        }
      }
      this.runtime.steps.add(settling());
    });
  }
}

function pageName(): string | undefined {
  const root = document.currentScript?.dataset.root;
  const name = root && location.pathname.startsWith(root) ? location.pathname.slice(root.length) : '';
  return name && name !== 'index.html' ? name : undefined;
}
