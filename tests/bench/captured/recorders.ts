// What a game's page is given in each of the plays that are compared.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { deflate } from '../../../engine/replay/column.ts';
import { encodeReplay, logBetween } from '../../../engine/replay/index.ts';
import { captureOf, timesOf } from '../../../viewer/capture/header.ts';
import { downloadReplay, RETICK_TAG } from './own-site.ts';

export interface Recorder {
  readonly tags: string;
  /** How much the compressed recording has grown since the page's `Date.now()` gave `sinceMs`, and in how long. */
  growth?(page: Page, sinceMs: number): Promise<{ bytes: number; ms: number }>;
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

/** Its events are packed as one text, which suits it better than its own packing of each, with Retick's compressor. */
function rrweb(options: object): Recorder {
  return {
    tags: `<script src="data:text/javascript;base64,${rrwebScript}"></script><script>
      window.rrwebEvents = [];
      window.stopRrweb = rrweb.record({ ...${JSON.stringify(options)}, emit: (it) => rrwebEvents.push([it.timestamp, JSON.stringify(it)]) });
    </script>`,
    async growth(page, sinceMs) {
      const endMs = await page.evaluate<number>('stopRrweb(), Date.now()');
      const sizeUntil = async (ms: number) => {
        const text = `rrwebEvents.filter(([time]) => time <= ${ms}).map(([, json]) => json).join()`;
        return deflate(Buffer.from(await page.evaluate<string>(text))).length;
      };
      return { bytes: (await sizeUntil(endMs)) - (await sizeUntil(sinceMs)), ms: endMs - sinceMs };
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
