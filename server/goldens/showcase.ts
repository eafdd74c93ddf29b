import { readFile } from 'node:fs/promises';
import type { Replay } from '../../engine/replay/types.ts';
import { SHIPPED_REPLAYS } from '../cartridges/frozen.ts';
import { listGoldens, readGolden } from './folder.ts';

export interface ShowcaseReplay {
  readonly game: string;
  readonly name: string;
  readonly title: string;
  /** The `.retick` file. Its cartridge is frozen in the folder's `cartridges`. */
  readonly bytes: Uint8Array;
  readonly replay: Replay;
}

/** The goldens that were added with `--showcase`, for the first page. A broken one is left to `golden test`. */
export async function listShowcase(dir: string = SHIPPED_REPLAYS): Promise<ShowcaseReplay[]> {
  const showcase: ShowcaseReplay[] = [];
  for (const place of listGoldens(dir)) {
    const golden = await readGolden(place).catch(() => undefined);
    if (!golden?.summary.showcase) continue;
    const { game, name, summary, replay, replayFile } = golden;
    showcase.push({ game, name, title: summary.title ?? name, bytes: await readFile(replayFile), replay });
  }
  return showcase;
}
