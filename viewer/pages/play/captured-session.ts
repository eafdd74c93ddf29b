import type { Outcome } from '../../../engine/game/index.ts';
import { appendChunks, decodeReplay, type Replay } from '../../../engine/replay/index.ts';
import { capturedPath } from '../../../server/protocol/captured.ts';
import { CapturedFrame, type PlayListener } from '../../capture/frame.ts';
import { wasPlayed } from '../../capture/input-log.ts';
import type { Stored } from '../../capture/messages.ts';
import { readPreference, writePreference } from '../../client/preferences.ts';
import type { Upload } from '../../client/upload.ts';
import { uploads } from '../../client/uploads.ts';
import type { Session } from './run.ts';

/** The viewer keeps the player's secret in the same storage, so a game may not fill it. */
const MAX_STORED_LENGTH = 1_000_000;
/** A page that is taken out of the document still sends its last second. */
const LAST_WORDS_MILLISECONDS = 2000;
const SEEK_TICKS = 120;

/** What each game has stored during this visit, which may be more than the browser keeps. */
const storages = new Map<string, Stored>();

export interface CapturedGame {
  readonly id: string;
  readonly title: string;
  readonly version: number;
  readonly hash: string;
}

/** One run of a captured game. The game runs at once, but nothing is saved until someone plays. It fires `change`. */
export class CapturedSession extends EventTarget implements Session {
  readonly game: CapturedGame & { tickRate: number };
  readonly upload: Upload;
  readonly recorder = { ticks: 0 };
  phase: Session['phase'] = 'ready';
  outcome: Outcome | undefined;
  problem: Session['problem'];
  frame!: CapturedFrame;
  onNavigate: PlayListener['onNavigate'];
  private log: Replay | undefined;
  private readonly unsent: Uint8Array<ArrayBuffer>[] = [];
  private hasBegun = false;
  private isClosed = false;

  constructor(game: CapturedGame, parentId?: string) {
    super();
    this.game = { ...game, tickRate: 60 };
    this.upload = uploads.beginOwn(game.title, parentId);
    this.upload.addEventListener('change', () => {
      if (this.upload.trouble?.kind === 'limit' && this.phase !== 'ended') this.finish();
      this.changed();
    });
  }

  /** `url` is another page of the game than its first. */
  play(room: HTMLElement, url = capturedPath(this.game.hash, 'play')): Promise<void> {
    const { id, version, hash } = this.game;
    const storage = storages.get(id) ?? JSON.parse(readPreference(`stored.${id}`) ?? '{}');
    this.frame = CapturedFrame.play(room, url, { game: id, version, cartridge: hash, storage, ...this.listener() });
    return this.frame.ready;
  }

  /** Replays up to a tick, for `takeOver`. The past is a stranger's, so its page never gets the network. */
  async replay(room: HTMLElement, past: Replay, lastTick: number, report: (share: number) => void): Promise<void> {
    this.game.tickRate = past.tickRate;
    const url = capturedPath(this.game.hash, 'replay');
    this.frame = CapturedFrame.replay(room, url, { ending: { reason: 'quit' }, ...past });
    let toTick = 0;
    do {
      report(toTick / (lastTick || 1));
      toTick = Math.min(lastTick, toTick + SEEK_TICKS);
      const { desync, outcome } = await this.frame.run({ toTick, show: toTick === lastTick ? 'last' : 'none' });
      if (desync) throw new Error(`This replay desyncs at tick ${desync.tick}. ${desync.cause} Take over before that.`);
      if (outcome.over) throw new Error(`The game is over by tick ${toTick}. Take over before that.`);
    } while (toTick < lastTick);
    this.recorder.ticks = lastTick;
  }

  takeOver(): Promise<void> {
    this.hasBegun = true;
    this.enter('playing');
    return this.frame.takeOver({ cartridge: this.game.hash, ...this.listener() });
  }

  pause(): void {
    if (this.phase === 'playing') this.setPaused(true);
  }

  resume(): void {
    if (this.phase === 'paused') this.setPaused(false);
  }

  finish(): void {
    this.resume();
    this.frame.finish().catch(() => {});
  }

  close(): void {
    this.isClosed = true;
    this.frame?.element.remove();
    setTimeout(() => this.frame?.close(), LAST_WORDS_MILLISECONDS);
  }

  private listener(): PlayListener {
    return {
      save: (bytes, { outcome }) => {
        // Most games tell no score, and a 0 would contradict the one on their own screen.
        if (outcome.score || outcome.over) this.outcome = { score: Number(outcome.score), over: outcome.over === true };
        this.save(bytes);
      },
      onStore: (storage) => {
        storages.set(this.game.id, storage);
        const lasting = JSON.stringify({ local: storage.local, cookies: storage.cookies });
        if (lasting.length <= MAX_STORED_LENGTH) writePreference(`stored.${this.game.id}`, lasting);
      },
      onEnd: ({ message }) => {
        if (message) this.problem = { kind: 'stopped', message: `${message} The game goes on, unrecorded.` };
        this.enter('ended');
      },
      onNavigate: (url) => this.isClosed || this.onNavigate?.(url),
    };
  }

  private save(bytes: Uint8Array<ArrayBuffer>): void {
    if (this.log) appendChunks(this.log, bytes);
    this.log ??= decodeReplay(bytes).replay;
    const { ticks, tickRate, ending } = this.log;
    this.recorder.ticks = ticks;
    this.game.tickRate = tickRate;
    this.unsent.push(bytes);
    this.hasBegun ||= ending?.reason === 'over' || wasPlayed(this.log);
    if (!this.hasBegun || ticks === 0) return;
    this.upload.append(this.unsent.splice(0), { ticks, ended: ending !== undefined });
    this.enter(this.phase === 'ready' ? 'playing' : this.phase);
  }

  private setPaused(isPaused: boolean): void {
    this.frame.pause(isPaused).catch(() => {});
    this.enter(isPaused ? 'paused' : 'playing');
  }

  private enter(phase: Session['phase']): void {
    this.phase = phase;
    this.changed();
  }

  private changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}
