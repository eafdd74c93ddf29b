// Whether a run repeats another's opening. It is a local alignment, as for two strands of DNA: the original's strokes
// are looked for in the run, all at one offset in time. What the run has besides costs nothing, so padding hides nothing.
import type { Stroke, Strokes } from './opening.ts';

/** A stroke that is found earns 1. These are the costs. */
const MISSING = 1;
const NUDGE = 2;
const JUMP = 12;
/** A change of offset by up to this many ticks is a nudge, and any other a jump. */
const NUDGE_TICKS = 2;
/** No two people reach this by chance, even when both hammer one button. */
const CONCLUSIVE = 28;
/** Too short to align, a run is a copy if this much of it is the original's. */
const SHORT_RUN_STROKES = 48;
const SHORT_RUN_SHARE = 0.7;
/** Bounds the work on a run that does one thing without end. */
const MAX_STROKES_AN_ACTION = 4000;
const OFFSET_MASK = 2 ** 18 - 1;

/** One run, made ready to be compared with many openings. */
export class Likeness {
  private readonly strokes: Strokes;
  private readonly byAction = new Map<number, Stroke[]>();
  /** For each offset: the best alignment that ends there, and the step on which it did. */
  private readonly scores = new Int32Array(OFFSET_MASK + 1);
  private readonly steps = new Int32Array(OFFSET_MASK + 1);
  private step = 0;

  constructor(strokes: Strokes) {
    this.strokes = strokes;
    for (const stroke of strokes.flat()) {
      const same = this.byAction.get(stroke.action);
      if (!same) this.byAction.set(stroke.action, [stroke]);
      else if (same.length < MAX_STROKES_AN_ACTION) same.push(stroke);
    }
  }

  /** Only strokes that reached the server before the run's own count, so an original never repeats its copy. */
  repeats(opening: Strokes): boolean {
    return (
      this.isShortCopyOf(opening.flat()) ||
      opening.some((original, kind) => this.aligns(original, this.strokes[kind]!.length))
    );
  }

  private aligns(original: readonly Stroke[], ownCount: number): boolean {
    if (original.length === 0 || ownCount === 0) return false;
    const byChance = 2 + 0.75 * Math.log2(original.length * ownCount);
    const needed = Math.min(CONCLUSIVE, Math.max(Math.min(original.length, ownCount) / 2, byChance));
    // What the last comparison left has run out after this many steps, so nothing needs clearing.
    this.step += CONCLUSIVE + 1;
    let best = 0;
    for (const { tick, action, arrivedAt } of original) {
      const found: [offset: number, score: number][] = [];
      for (const own of this.byAction.get(action) ?? []) {
        if (own.arrivedAt <= arrivedAt) continue;
        const offset = own.tick - tick;
        let before = Math.max(0, best - JUMP);
        for (let nudge = -NUDGE_TICKS; nudge <= NUDGE_TICKS; nudge++)
          before = Math.max(before, this.scoreAt(offset + nudge) - (nudge === 0 ? 0 : NUDGE));
        found.push([offset & OFFSET_MASK, before + 1]);
      }
      this.step++;
      best -= MISSING;
      for (const [offset, score] of found) {
        this.scores[offset] = score;
        this.steps[offset] = this.step;
        best = Math.max(best, score);
      }
      if (best >= needed) return true;
    }
    return false;
  }

  private scoreAt(offset: number): number {
    return this.scores[offset & OFFSET_MASK]! - MISSING * (this.step - this.steps[offset & OFFSET_MASK]!);
  }

  private isShortCopyOf(original: readonly Stroke[]): boolean {
    const [presses, turns] = this.strokes;
    const count = presses.length + turns.length;
    if (count === 0 || count > SHORT_RUN_STROKES || original.length === 0) return false;
    const isShared = ({ tick, action, arrivedAt }: Stroke, offset: number): boolean =>
      this.byAction.get(action)?.some((own) => own.tick === tick + offset && own.arrivedAt > arrivedAt) ?? false;
    // One press fits any other at some offset.
    const offsets = count < 4 ? [0] : [0, (presses[0] ?? turns[0])!.tick - original[0]!.tick];
    return offsets.some(
      (offset) => original.filter((stroke) => isShared(stroke, offset)).length >= count * SHORT_RUN_SHARE,
    );
  }
}
