// What only Retick's own frame needs: events, drawing off, a frame in full, a desync's cause and pictures.

import type { GameEvent } from '../../../../engine/game/index.ts';
import type { FrameDetail, PageDesync } from '../../contract.ts';
import type { Door } from '../door.ts';
import { type Circumstances, likelyCause } from './cause.ts';
import { differingAspects } from './checkpoint.ts';
import { collectDetail } from './detail.ts';
import { collectEvents } from './events.ts';
import { type ObserveOptions, type Observer, observe } from './index.ts';
import { takePicture } from './picture.ts';
import { putOffDrawing } from './put-off.ts';

export type { Circumstances } from './cause.ts';

export interface Inspector extends Observer {
  /** What the game gives to `retick.state`, if anything. */
  state(): unknown;
  /** Console messages, uncaught errors and the game's own events, since the last call. */
  takeEvents(): GameEvent[];
  /**
   * Drawing is put off while `door.isShown` is false. This draws as much of it as the picture needs, so no frame has
   * to be shown for a seek to land on the right picture. Call it when a run ends, unless nobody will look.
   */
  draw(): void;
  /** Call it before the entries of the frame that is wanted in full. The function that it gives ends the collecting. */
  startDetail(): () => FrameDetail;
  /** Call it when this tick's checkpoint is not the recorded one. */
  desync(recorded: number, circumstances: Circumstances): PageDesync;
  /** The page as an image's `data:` address, at most this wide. */
  picture(width: number): Promise<string>;
}

/** Retick's own frame calls this in place of `observe`. */
export function inspect(door: Door, options: ObserveOptions): Inspector {
  // This comes first, so that a call is counted when the game makes it, and not when it is carried out.
  const draw = putOffDrawing(door);
  const observer = observe(door, options);
  return {
    ...observer,
    state: observer.author.state,
    takeEvents: collectEvents(door, observer.author),
    draw,
    startDetail: collectDetail(door, observer.author, options.randomCount),
    desync(recorded, circumstances) {
      const aspects = differingAspects(recorded, observer.checkpoint());
      return { tick: door.tick, aspects, cause: likelyCause(aspects, circumstances) };
    },
    picture(width) {
      draw();
      return takePicture(width);
    },
  };
}
