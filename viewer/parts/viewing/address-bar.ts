import type { Playhead } from '../transport/playhead.ts';
import { type Address, writeAddress } from './address.ts';

/** Browsers refuse a page that rewrites its address many times a second. */
const SAVE_MILLISECONDS = 350;

/** Keeps the browser's address, and its history, in step with a page that has a playhead. */
export class AddressBar {
  private readonly address: () => Address;
  private path: string | undefined = location.pathname;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(playhead: Playhead, address: () => Address) {
    this.address = address;
    let saved = '';
    playhead.addEventListener('jump', () => this.saveSoon());
    playhead.addEventListener('change', () => {
      // Playing does not update the address, or the browser's history would gain an entry every second.
      const now = JSON.stringify([playhead.playing, playhead.loop, playhead.speed]);
      if (saved && now !== saved) this.saveSoon();
      saved = now;
    });
  }

  /** Writes the address into the present entry of the history. */
  save(): void {
    this.cancel();
    if (location.pathname === this.path) history.replaceState(null, '', this.path + writeAddress(this.address()));
  }

  saveSoon(): void {
    this.cancel();
    this.timer = setTimeout(() => this.save(), SAVE_MILLISECONDS);
  }

  cancel(): void {
    clearTimeout(this.timer);
  }

  /** For a player within a page whose address is about something else. */
  leaveAlone(): void {
    this.path = undefined;
  }

  /** Makes a change as a step that Back undoes. */
  remember(change: () => void): void {
    this.save();
    change();
    const query = writeAddress(this.address());
    if (this.path && query !== location.search) history.pushState(null, '', this.path + query);
  }
}
