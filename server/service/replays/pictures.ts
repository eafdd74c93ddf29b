import { RetickError } from '../../../engine/base/index.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Service } from './context.ts';
import { pictureTask } from './picture-task.ts';
import { noSuchReplay, Refusal } from './refusal.ts';
import { readShowcasePicture } from './showcase-pictures.ts';
import { timeLimitMilliseconds } from './verification.ts';

const MAX_WAITING = 200;
/** A picture costs a simulation up to its tick, so a replay's usual one comes from its first five minutes. */
const MAX_USUAL_TICK = 18_000;

/** The thick of the run, since the last tick is usually a result screen. */
export function usualTick(ticks: number): number {
  return Math.min(MAX_USUAL_TICK, Math.ceil(ticks * 0.6));
}

/** Draws replays on request. Each one's usual picture is kept in the store. */
export class Painter {
  private readonly service: Service;
  private readonly drawing = new Map<string, Promise<Uint8Array>>();

  constructor(service: Service) {
    this.service = service;
  }

  async picture(row: ReplayRow, wantedTick: number | undefined): Promise<Uint8Array> {
    const ready = row.shipped && wantedTick === undefined && (await readShowcasePicture(row.id));
    if (ready) return ready;
    const { store } = this.service;
    const viewHash = (await store.cartridges.describe([row.cartridge])).get(row.cartridge)?.view_hash;
    if (!viewHash) throw new Refusal(404, 'no_picture', 'This game has no view to draw it with.');
    const tick = Math.min(row.ticks, wantedTick ?? usualTick(row.ticks));
    const drawnFrom = `${tick} ${row.cartridge} ${viewHash}`;
    const kept = await store.pictures.get(row.id, drawnFrom);
    if (kept) return kept;
    const key = `${row.id} ${drawnFrom}`;
    if (!this.drawing.has(key)) {
      if (this.drawing.size >= MAX_WAITING)
        throw new Refusal(503, 'busy', 'The server has too many pictures to draw. Try again soon.');
      const drawn = this.draw(row, tick, wantedTick === undefined ? drawnFrom : undefined);
      this.drawing.set(
        key,
        drawn.finally(() => this.drawing.delete(key)),
      );
    }
    return this.drawing.get(key)!;
  }

  private async draw(
    { id, game, cartridge: hash }: ReplayRow,
    tick: number,
    keepAs: string | undefined,
  ): Promise<Uint8Array> {
    const { store, players, log, needRoom } = this.service;
    const [file, cartridge] = await Promise.all([store.chunks.file(id), store.cartridges.get(hash)]);
    if (!file || !cartridge) throw noSuchReplay();
    const png = await players
      .run(pictureTask, { cartridge, file, tick }, { game, timeLimitMilliseconds: timeLimitMilliseconds(tick) })
      .catch((error) => {
        throw error instanceof RetickError ? new Refusal(404, 'no_picture', error.message) : error;
      });
    if (keepAs) {
      await needRoom()
        .then(() => store.pictures.put({ replay: id, drawn_from: keepAs, drawn_at: Date.now(), png }))
        .catch((err) => log.debug({ err }, 'a picture was not kept'));
    }
    return png;
  }
}
