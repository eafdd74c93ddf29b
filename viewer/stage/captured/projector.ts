import type { Drawing, Frame } from '../../view.ts';
import { fitFrame } from '../fit-frame.ts';
import { type Audience, stillAt } from '../picture.ts';
import { MAX_AUDIBLE_SPEED } from '../speaker.ts';
import { Cover } from './cover.ts';
import { Reel, rest } from './reel.ts';
import type { Survey } from './survey.ts';

const SLICE_MILLISECONDS = 40;
/** Further behind than this, the page is on its way and not merely late. */
const MAX_LAG_SECONDS = 0.5;
/** A drag passes many ticks, and a page is loaded only for one where it rests. */
const DRAG_REST_MILLISECONDS = 120;
/** Spare pages wait this far behind a paused playhead: one for a step back, and one for a jump. */
const SPARE_LEAD_SECONDS = [6, 1];
const SPARE_REST_MILLISECONDS = 300;
/** A page needs a moment to paint once it is visible. The one before lies under it for that long. */
const HANDOVER_MILLISECONDS = 150;

/** Keeps a running page on screen at the tick that is asked for. To go back, it changes to another copy of the page. */
export class Projector implements Drawing {
  private readonly room: HTMLElement;
  private readonly survey: Survey;
  private readonly audience: () => Audience | undefined;
  private readonly cover: Cover;
  private reels: Reel[] = [];
  private shown: Reel | undefined;
  private target = -1;
  /** False while the page on screen has run further than it has drawn. */
  private isDrawn = false;
  private movedAt = 0;
  private isChasing = false;
  private isPreparing = false;
  private isClosed = false;

  constructor(room: HTMLElement, survey: Survey, audience: () => Audience | undefined) {
    this.room = room;
    this.survey = survey;
    this.audience = audience;
    this.cover = new Cover(room);
  }

  draw({ tick }: Frame<unknown>): void {
    if (tick === this.target) return;
    this.target = tick;
    this.movedAt = performance.now();
    this.showWay();
    if (!this.isChasing) void this.chase();
  }

  resize(scale: number): void {
    this.room.style.setProperty('--scale', String(scale / Math.min(2, devicePixelRatio)));
  }

  dispose(): void {
    this.isClosed = true;
    this.audience()?.playhead.waits.delete(this);
    for (const { frame } of this.reels) frame.close();
  }

  private async chase(): Promise<void> {
    this.isChasing = true;
    this.room.ariaBusy = 'true';
    try {
      while (!(this.shown?.tick === this.target && this.isDrawn) && !this.isClosed) {
        const { target } = this;
        const { playhead } = this.audience() ?? {};
        const isDragged = playhead?.held || (playhead?.playing && playhead.reverse);
        if (!this.nearest() && isDragged && performance.now() - this.movedAt < DRAG_REST_MILLISECONDS) {
          await rest(DRAG_REST_MILLISECONDS / 4);
          continue;
        }
        const reel = this.nearest() ?? this.load();
        const toTick = this.isNear(reel) ? target : reel.reach(target, SLICE_MILLISECONDS);
        const show = toTick < target ? 'none' : this.isAudible(reel) ? 'all' : 'last';
        this.survey.noteDesync(await reel.run({ toTick, show }));
        if (toTick === target) this.present(reel);
        if (reel === this.shown) this.isDrawn = toTick === target;
        this.showWay();
      }
      this.room.ariaBusy = 'false';
      void this.prepareSpares();
    } catch (error) {
      if (!this.isClosed) this.survey.noteFault((this.nearest()?.tick ?? 0) || 1, error);
      this.audience()?.playhead.waits.delete(this);
      this.drop(this.reels);
      this.shown = undefined;
    }
    this.isChasing = false;
  }

  /** The copy with the least way to go. */
  private nearest(): Reel | undefined {
    return this.reels.filter(({ tick }) => tick <= this.target).sort((a, b) => b.tick - a.tick)[0];
  }

  private isNear(reel: Reel | undefined): boolean {
    const lag = reel && reel === this.shown ? this.target - reel.tick : -1;
    return lag >= 0 && lag <= MAX_LAG_SECONDS * this.survey.film.replay.tickRate;
  }

  /** A page sounds only on the frames that it shows. */
  private isAudible(reel: Reel): boolean {
    const { playhead, speaker } = this.audience() ?? {};
    return Boolean(
      speaker && !speaker.muted && playhead!.playing && playhead!.speed <= MAX_AUDIBLE_SPEED && this.isNear(reel),
    );
  }

  private showWay(): void {
    const { target, shown, survey } = this;
    const { playhead } = this.audience() ?? {};
    const isThere = this.isNear(shown);
    playhead?.waits[isThere || playhead.reverse ? 'delete' : 'add'](this);
    const still = stillAt(survey.stills, target);
    const isCloser = still && Math.abs(still.tick - target) < Math.abs((shown?.tick ?? Infinity) - target);
    if (isThere) this.cover.hide();
    else this.cover.show(isCloser ? still : undefined, this.nearest()?.tick ?? 0, target);
  }

  private load(): Reel {
    this.drop(this.reels.filter((reel) => reel !== this.shown && reel.tick > this.target));
    const reel = new Reel(this.room, this.survey.film);
    reel.frame.onResize = () => fitFrame(reel.frame.element);
    fitFrame(reel.frame.element);
    this.reels.push(reel);
    return reel;
  }

  private present(reel: Reel): void {
    const before = this.shown;
    if (reel === before) return;
    this.shown = reel;
    fitFrame(reel.frame.element);
    Object.assign(reel.frame.element.style, { visibility: '', zIndex: 2 });
    if (!before) return;
    before.frame.element.style.zIndex = '1';
    this.reels = this.reels.filter((other) => other !== before);
    setTimeout(() => before.frame.close(), HANDOVER_MILLISECONDS);
  }

  private drop(reels: readonly Reel[]): void {
    for (const { frame } of reels) frame.close();
    this.reels = this.reels.filter((reel) => !reels.includes(reel));
  }

  /** Works only while nothing else does, so playing and seeking never wait for it. */
  private async prepareSpares(): Promise<void> {
    if (this.isPreparing) return;
    this.isPreparing = true;
    const { tickRate } = this.survey.film.replay;
    while (!this.isClosed && this.shown) {
      const isBusy = this.isChasing || !this.survey.isDone || this.audience()?.playhead.playing;
      if (isBusy || performance.now() - this.movedAt < SPARE_REST_MILLISECONDS) {
        await rest(SPARE_REST_MILLISECONDS);
        continue;
      }
      const places = SPARE_LEAD_SECONDS.map((seconds) => Math.max(0, this.target - seconds * tickRate));
      const spares = this.reels
        .filter((reel) => reel !== this.shown && reel.tick < this.target)
        .sort((a, b) => a.tick - b.tick);
      const behind = places.findIndex((place, index) => (spares[index]?.tick ?? -1) < place);
      if (behind < 0 || this.target === 0) break;
      const spare = spares[behind] ?? this.load();
      const toTick = spare.reach(places[behind]!, SLICE_MILLISECONDS);
      if (!(await spare.run({ toTick, show: 'none' }).catch(() => undefined))) break;
    }
    this.isPreparing = false;
  }
}
