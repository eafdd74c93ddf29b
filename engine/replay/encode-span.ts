import { restingValue } from '../game/input.ts';
import { ByteWriter, utf8 } from './bytes.ts';
import { type Deflate, writeColumn } from './column.ts';
import { commandsBetween } from './log.ts';
import { CHECKPOINT_BYTES } from './span.ts';
import { checkpointIndex, entriesBetween, type Replay } from './types.ts';

/**
 * Encodes the ticks after `from`, up to `to`, which is a whole second or the replay's last tick.
 * Like values share a column, each as a change from the player's entry before, so that they deflate well.
 */
export function encodeSpan(replay: Replay, from: number, to: number, pack?: Deflate): Uint8Array {
  const { players, buttons, tickRate } = replay;
  const ranges = Object.entries(replay.axes);
  const entries = entriesBetween(replay.inputs, from, to);
  const [gaps, toggles, shifts] = [new ByteWriter(), new ByteWriter(), new ByteWriter()];
  const masks = new Int32Array(players);
  const values = new Int32Array(players * ranges.length);
  let lastSlot = (from + 1) * players - 1;
  for (const { tick, player, held, axes } of entries) {
    const slot = tick * players + player;
    gaps.varint(slot - lastSlot - 1);
    lastSlot = slot;
    const mask = held.reduce((bits, button) => bits | (1 << buttons.indexOf(button)), 0);
    toggles.varint(mask ^ masks[player]!);
    masks[player] = mask;
    ranges.forEach(([axis, range], index) => {
      const value = axes?.[axis] ?? restingValue(range);
      shifts.signed(value - values[player * ranges.length + index]!);
      values[player * ranges.length + index] = value;
    });
  }
  const writer = new ByteWriter()
    .varint(from)
    .varint(to - from)
    .varint(entries.length);
  for (const column of [gaps, toggles, shifts]) writeColumn(writer, column.finish(), pack);
  const commands = commandsBetween(replay, from, to);
  writeColumn(writer, utf8(commands.length > 0 ? JSON.stringify(commands) : ''), pack);
  for (let index = Math.floor(from / tickRate) + 1; index <= checkpointIndex(to, tickRate); index++) {
    writer.fixed(replay.checkpoints[index]!, CHECKPOINT_BYTES);
  }
  return writer.finish();
}
