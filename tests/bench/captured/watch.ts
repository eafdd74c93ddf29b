// Opens a replay in one browser or the other, in a window of another size than the player's.

import { tmpdir } from 'node:os';
import { encodeReplay, type Replay } from '../../../engine/replay/index.ts';
import type { RunResult } from '../../../viewer/capture/contract.ts';
import type { Held, Rig } from '../../capture/rig.ts';
import { launchFirefox } from '../../support/firefox.ts';
import { WINDOW } from './controls.ts';

const MAX_PICTURE_MS = 3000;
const clip = { x: 0, y: 0, ...WINDOW };

export interface Watcher extends Pick<Held, 'run' | 'close'> {
  screenshot(path: string): Promise<unknown>;
  /** The CPU time of all the browser's processes so far. Unlike the clock, it does not count other programs' turns. */
  cpuMs(): Promise<number>;
}

export type Watch = (rig: Rig, folder: string, replay: Replay) => Promise<Watcher>;

export const inChromium: Watch = async (rig, folder, replay) => {
  const held = await rig.watch(folder, replay, { context: { viewport: { width: 1280, height: 720 } } });
  const devtools = await rig.browser.newBrowserCDPSession();
  return {
    ...held,
    // The viewer hides a page that is on its way to a tick, so the browser does not paint it meanwhile.
    async run(request) {
      await held.page.evaluate("held.element.style.visibility = 'hidden'");
      return held.run(request).finally(() => held.page.evaluate("held.element.style.visibility = ''"));
    },
    screenshot: (path) => held.page.screenshot({ path, clip, timeout: MAX_PICTURE_MS }),
    async cpuMs() {
      const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
    },
  };
};

export const inFirefox: Watch = async (rig, folder, replay) => {
  const browser = await launchFirefox(tmpdir());
  // A game that stalls is given up with the rig.
  rig.browser.once('disconnected', () => browser.process()?.kill());
  const page = (await browser.pages())[0]!;
  await page.goto(rig.origin);
  const file = Buffer.from(encodeReplay(replay)).toString('base64');
  await page.evaluate(`watch('${await rig.addressOf(folder, 'replay')}', '${file}')`);
  return {
    run: (request) => page.evaluate(`held.run(${JSON.stringify(request)})`) as Promise<RunResult>,
    screenshot: (path) => page.screenshot({ path: path.replace(/png$/, 'firefox.png'), clip }),
    cpuMs: async () => Number.NaN,
    close: () => browser.close(),
  };
};
