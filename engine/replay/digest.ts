import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { strToU8 } from 'fflate';
import { sortKeys } from '../base/json.ts';
import { contentOf } from './entries.ts';
import type { Replay } from './types.ts';

const BATCH_CHARACTERS = 65_536;

/**
 * Names what was played: game, rules version, seed, setup, length, inputs, commands and moves. It is the same
 * in either form and however the file is chunked, and it gives away no link.
 */
export function digestOf({ game, version, seed, setup, ticks, inputs, commands, moves }: Replay): string {
  const hash = sha256.create();
  const latest: string[] = [];
  let text = JSON.stringify(sortKeys({ game, version, seed, setup, ticks, commands, ...(moves?.length && { moves }) }));
  for (const entry of inputs) {
    const content = contentOf(entry);
    if (content === (latest[entry.player] ?? '')) continue;
    latest[entry.player] = content;
    text += `\n${entry.tick} ${entry.player} ${content}`;
    if (text.length < BATCH_CHARACTERS) continue;
    hash.update(strToU8(text));
    text = '';
  }
  return bytesToHex(hash.update(strToU8(text)).digest());
}
