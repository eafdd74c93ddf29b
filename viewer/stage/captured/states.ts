import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import type { Outcome } from '../../../engine/game/index.ts';
import { indexAfter } from '../../../engine/replay/index.ts';

const BLOCK_LENGTH = 250_000;
const MAX_BYTES = 128 * 1024 * 1024;
const NOT_KEPT = '["[too much state to keep]"]';

/** What the author showed on every tick. A page has no keyframes, so this is what makes the panels quick both ways. */
export class States {
  count = 0;
  /** One state is much like the last, so a block of them packs well. */
  private readonly blocks: { readonly tick: number; readonly bytes: Uint8Array }[] = [];
  private newest: string[] = [];
  private newestLength = 0;
  private sizeBytes = 0;
  private opened = { tick: -1, lines: [] as string[] };

  add(text: string): void {
    const line = this.sizeBytes < MAX_BYTES ? text.replaceAll('\n', ' ') : NOT_KEPT;
    this.count += 1;
    this.newest.push(line);
    this.newestLength += line.length;
    if (this.newestLength < BLOCK_LENGTH) return;
    const bytes = deflateSync(strToU8(this.newest.join('\n')), { level: 1 });
    this.blocks.push({ tick: this.count - this.newest.length, bytes });
    this.sizeBytes += bytes.length;
    this.newest = [];
    this.newestLength = 0;
  }

  /** The world is null where the author shows none. */
  at(tick: number): { world: unknown; outcome: Outcome } {
    const [world = null, outcome] = JSON.parse(this.lineAt(tick) ?? '[]');
    return { world, outcome: { score: Number(outcome?.score) || 0, over: outcome?.over === true } };
  }

  private lineAt(tick: number): string | undefined {
    const packedCount = this.count - this.newest.length;
    if (tick >= packedCount) return this.newest[tick - packedCount];
    const block = this.blocks[indexAfter(this.blocks, tick) - 1]!;
    if (block.tick !== this.opened.tick)
      this.opened = { tick: block.tick, lines: strFromU8(inflateSync(block.bytes)).split('\n') };
    return this.opened.lines[tick - block.tick];
  }
}
