// Everything that a game waits for or reads from the browser, other than its clocks, input and storage.

import type { Door } from '../door.ts';
import { files } from '../files.ts';
import type { Loose } from '../patch.ts';
import { patchAnimations } from './animations.ts';
import { patchChannels } from './channels.ts';
import { patchGraphics } from './graphics.ts';
import { patchImages } from './images.ts';
import { patchLayout } from './layout.ts';
import { patchMedia } from './media.ts';
import { patchModules } from './modules.ts';
import { patchPromises } from './promises.ts';
import { patchRequests } from './requests.ts';
import { patchScripts } from './scripts.ts';
import { patchSound } from './sound.ts';
import { nameUnsupported } from './unsupported.ts';

/** Call it before the page's own scripts run, and before `observe`, which must see the game's images and not their twins. */
export function patchOutside(door: Door): void {
  // A replay must know which addresses were in the game's folder.
  if (!files.isSandboxed) door.read('home', () => files.folder);
  for (const patch of [
    patchPromises,
    patchRequests,
    patchModules,
    patchSound,
    patchAnimations,
    patchGraphics,
    patchChannels,
    nameUnsupported,
  ]) {
    patch(door);
  }
  const media = patchMedia(door);
  const script = patchScripts(door);
  const notices: Record<string, (element: Loose) => void> = {
    img: patchImages(door, patchLayout(door)),
    audio: media,
    video: media,
    source: ({ parentNode }) => parentNode instanceof HTMLMediaElement && media(parentNode),
    script,
    link: script,
    iframe: (frame) => frame.src && door.leak(`An iframe (${frame.src})`),
  };
  const selector = Object.keys(notices).join();
  // This hears of what the parser and innerHTML make, before any of it can load.
  new MutationObserver((records) => {
    for (const { addedNodes } of records) {
      for (const node of addedNodes) {
        if (!(node instanceof HTMLElement)) continue;
        for (const element of node.firstElementChild ? [node, ...node.querySelectorAll(selector)] : [node]) {
          notices[element.localName]?.(element);
        }
      }
    }
  }).observe(document, { childList: true, subtree: true });
}
