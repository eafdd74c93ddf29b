import { sortKeys } from '../base/json.ts';
import { sha256 } from '../numbers/sha256.ts';
import { utf8 } from './bytes.ts';
import { contentOf } from './entries.ts';
import type { Replay } from './types.ts';

const BATCH_CHARACTERS = 65_536;

/**
 * Names what was played: game, rules version, seed, setup, seats, length, inputs, commands and moves. It is the same
 * in either form and however the file is chunked, and it gives away no link.
 */
export function digestOf(replay: Replay): string {
  return Array.from(sha256(batchesOf(replay)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function* batchesOf(replay: Replay): Iterable<Uint8Array> {
  const { game, version, engine, seed, setup, players, ticks, inputs, commands, moves } = replay;
  // Under engine 1 the game fixed the number, and stored digests leave it out.
  const seats = engine > 1 && players > 1 && { players };
  const latest: string[] = [];
  let text = JSON.stringify(
    sortKeys({ game, version, seed, setup, ticks, commands, ...seats, ...(moves?.length && { moves }) }),
  );
  for (const entry of inputs) {
    const content = contentOf(entry);
    if (content === (latest[entry.player] ?? '')) continue;
    latest[entry.player] = content;
    text += `\n${entry.tick} ${entry.player} ${content}`;
    if (text.length < BATCH_CHARACTERS) continue;
    yield utf8(text);
    text = '';
  }
  yield utf8(text);
}
