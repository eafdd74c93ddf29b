// The calls on `retick` by which a page on its author's site steers its upload. A replay has them too.

import type { UploadStanding } from '../../client/site-recording.ts';
import type { Arrival, Door } from './door.ts';
import type { Loose } from './patch.ts';

/** What the game is told is logged, so it holds nothing that is for the player alone. */
type Standing = Pick<UploadStanding, 'state' | 'link' | 'message'>;

export interface UploadActions {
  consent(agrees: boolean): void;
  download(): void;
  openReplay(): void;
}

const NOTHING: UploadActions = { consent() {}, download() {}, openReplay() {} };

/** Gives the function that tells the game how its upload stands. */
export function offerUploadCalls(door: Door, actions = NOTHING): (standing: Standing) => void {
  const listeners: Arrival<Standing>[] = [];
  let last: Standing | undefined;
  Object.assign((window as Loose).retick, actions, {
    onUpload(listener: (standing: Standing) => void): void {
      const arrival = door.expect("the upload's standing", listener);
      listeners.push(arrival);
      if (last) arrival.received(last);
    },
  });
  return ({ state, link, message }) => {
    if (state === last?.state && link === last.link && message === last.message) return;
    last = { state, link, message };
    for (const arrival of listeners) arrival.received(last);
  };
}
