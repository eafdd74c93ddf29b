// What a game's page is given in each of the plays that are compared.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { encodeReplay, logBetween } from '../../../engine/replay/index.ts';
import { captureOf, timesOf } from '../../../viewer/capture/header.ts';
import { downloadReplay, RETICK_TAG } from './own-site.ts';

export interface Recorder {
  readonly tags: string;
  /**
   * How much the compressed recording has grown since the page's `Date.now()` gave `sinceMs`, and in how long.
   * `eachPackedBytes` is with each event deflated alone, as rrweb's own packer does it.
   */
  growth?(page: Page, sinceMs: number): Promise<{ bytes: number; eachPackedBytes?: number; ms: number }>;
}

const retick: Recorder = {
  tags: RETICK_TAG,
  async growth(page, sinceMs) {
    const replay = await downloadReplay(page);
    const times = timesOf(replay);
    const ticks = times.findLastIndex((ms) => captureOf(replay).epoch + ms <= sinceMs);
    const start = { ...replay, ...logBetween(replay, 0, ticks), ticks };
    return { bytes: encodeReplay(replay).length - encodeReplay(start).length, ms: times.at(-1)! - times[ticks]! };
  },
};

const rrwebFolder = dirname(createRequire(import.meta.url).resolve('rrweb'));
const rrwebScript = readFileSync(join(rrwebFolder, 'rrweb.umd.min.cjs')).toString('base64');

function rrweb(options: object): Recorder {
  return {
    tags: `<script src="data:text/javascript;base64,${rrwebScript}"></script><script>
      window.rrwebEvents = [];
      window.stopRrweb = rrweb.record({ ...${JSON.stringify(options)}, emit: (it) => rrwebEvents.push([it.timestamp, JSON.stringify(it)]) });
    </script>`,
    async growth(page, sinceMs) {
      const endMs = await page.evaluate<number>('stopRrweb(), Date.now()');
      const events: [number, string][] = JSON.parse(await page.evaluate<string>('JSON.stringify(rrwebEvents)'));
      const texts = events.map(([, json]) => json);
      const earlier = events.filter(([time]) => time <= sinceMs).length;
      const sizeOf = (text: string) => deflateRawSync(text, { level: 9 }).length;
      return {
        bytes: sizeOf(texts.join()) - sizeOf(texts.slice(0, earlier).join()),
        eachPackedBytes: texts.slice(earlier).reduce((sum, text) => sum + sizeOf(text), 0),
        ms: endMs - sinceMs,
      };
    },
  };
}

export const RECORDERS = {
  bare: { tags: '' } as Recorder,
  retick,
  /** rrweb's usual canvas recording, which logs each drawing call. */
  calls: rrweb({ recordCanvas: true }),
  /** Its other kind, with the settings that its guide gives. */
  pictures: rrweb({
    recordCanvas: true,
    sampling: { canvas: 15 },
    dataURLOptions: { type: 'image/webp', quality: 0.6 },
  }),
};
