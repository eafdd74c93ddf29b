import { messageOf } from '../../../engine/base/index.ts';
import type { GameEvent } from '../../../engine/game/index.ts';
import type { Progress } from '../../simulation/contract.ts';
import type { Still } from '../picture.ts';
import { backRoom, type Film, Reel, rest } from './reel.ts';
import { States } from './states.ts';
import type { Stretch } from './stretch.ts';

const MAX_EVENTS = 30_000;
const STILL_WIDTH = 400;
const USUAL_STILLS = 80;
const MAX_STILLS = 160;
const MAX_SKIPPED_STILLS = 8;
/** Pictures of a heavy game are slow. Past this much time, they may take only a share of what the running takes. */
const FREE_STILL_MILLISECONDS = 600;
const STILL_SHARE = 0.5;
const REPORT_MILLISECONDS = 100;
const SLICE_MILLISECONDS = { free: 40, beside: 4 };
const BESIDE_REST_MILLISECONDS = 10;

/** The pass through a whole replay, out of sight. It checks the checkpoints, and gathers all that the panels show. */
export class Survey {
  readonly film: Film;
  readonly states = new States();
  readonly events: GameEvent[] = [];
  readonly stills: Still[] = [];
  /** From tick 1 on. */
  readonly fingerprints: string[] = [];
  /** The last tick that is known. */
  tick = 0;
  desync: Progress['desync'];
  fault: Progress['fault'];
  onProgress = (): void => {};
  /** Whether the copy on screen needs the thread more than this one does. */
  mustYield = (): boolean => false;
  private readonly isCompared: boolean;
  private readonly room = backRoom();
  private reel: Reel | undefined;
  private isRunning = false;
  private stillCredit = FREE_STILL_MILLISECONDS;

  constructor(film: Film, isCompared: boolean) {
    this.film = film;
    this.isCompared = isCompared;
  }

  get isDone(): boolean {
    return this.fault !== undefined || this.tick >= this.film.replay.ticks;
  }

  async catchUp(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    try {
      for (let reportedAt = 0; !this.isDone; ) {
        await this.runSlice();
        if (performance.now() - reportedAt < REPORT_MILLISECONDS) continue;
        reportedAt = performance.now();
        this.onProgress();
      }
    } catch (error) {
      if (!this.room.isConnected) return;
      this.noteFault(this.tick + 1, error);
    }
    this.isRunning = false;
    if (this.fault || this.film.replay.ending) this.reel?.frame.close();
    this.onProgress();
  }

  /** Any copy of the page may go wrong, and the earliest counts. */
  noteDesync({ desync }: Stretch): void {
    if (!desync || desync.tick >= (this.desync?.tick ?? Infinity)) return;
    const { tickRate } = this.film.replay;
    this.desync = { ...desync, lastGoodTick: Math.max(0, Math.ceil(desync.tick / tickRate) - 1) * tickRate || null };
    this.onProgress();
  }

  noteFault(tick: number, error: unknown): void {
    this.fault ??= { tick, message: `The game's page cannot be played from tick ${tick} on. ${messageOf(error)}` };
    this.onProgress();
  }

  close(): void {
    this.room.remove();
    this.reel?.frame.close();
  }

  private async runSlice(): Promise<void> {
    const { ticks, tickRate, ending } = this.film.replay;
    const isBeside = this.mustYield();
    if (isBeside) await rest(BESIDE_REST_MILLISECONDS);
    this.reel ??= new Reel(this.room, this.film);
    const spacing = Math.max(tickRate, ticks / USUAL_STILLS);
    const stillTick = Math.ceil((this.stills.at(-1)?.tick ?? tickRate / 4 - spacing) + spacing);
    const goal = stillTick > this.tick ? Math.min(ticks, stillTick) : ticks;
    const toTick = this.reel.reach(goal, SLICE_MILLISECONDS[isBeside ? 'beside' : 'free']);
    const began = performance.now();
    const stretch = await this.reel.run({ toTick, show: 'none', states: true, fingerprints: this.isCompared });
    this.stillCredit += STILL_SHARE * (performance.now() - began);
    for (let tick = this.states.count; tick <= toTick; tick++)
      this.states.add(stretch.states[tick - this.tick] ?? '[]');
    this.events.push(...stretch.events.slice(0, MAX_EVENTS - this.events.length));
    this.fingerprints.push(...stretch.fingerprints);
    const isDue = toTick >= stillTick + (this.stillCredit > 0 ? 0 : MAX_SKIPPED_STILLS * spacing);
    if (isDue || (toTick === ticks && ending)) await this.takeStill(toTick);
    this.tick = toTick;
    this.noteDesync(stretch);
  }

  private async takeStill(tick: number): Promise<void> {
    const began = performance.now();
    const image = new Image();
    image.src = (await this.reel!.frame.picture(STILL_WIDTH).catch(() => undefined)) ?? '';
    const isWhole = await image.decode().then(
      () => image.width <= STILL_WIDTH + 1,
      () => false,
    );
    this.stillCredit -= performance.now() - began;
    if (isWhole) this.stills.push({ tick, image });
    if (this.stills.length > MAX_STILLS)
      this.stills.splice(0, Infinity, ...this.stills.filter((_, at) => at % 2 === 0));
  }
}
