import { strFromU8 } from 'fflate';
import { LIMITS } from '../base/limits.ts';
import type { Move } from '../game/state.ts';
import { maxInputs, refuseAbove } from './bounds.ts';
import { ByteReader, damaged } from './bytes.ts';
import { inflateColumn, readColumn } from './column.ts';
import { readCommands } from './entries.ts';
import { appendCommands, commandsBetween, countCommands } from './log.ts';
import { parseJson } from './parse-json.ts';
import { checkpointIndex, type InputEntry, type Replay, type ReplayHeader } from './types.ts';

export const CHECKPOINT_BYTES = 4;
/** Gaps between entries, button toggles, changes of the axes, and commands with moves. */
const COLUMN_COUNT = 4;
const MAX_BYTES_PER_NUMBER = 5;

/** The numbers that come before a span's columns. `count` is the number of its input entries. */
function readSpanHead(reader: ByteReader): { from: number; to: number; count: number } {
  const from = reader.varint();
  return { from, to: from + reader.varint(), count: reader.varint() };
}

/** How many bytes a span's columns claim to inflate to. `appendSpan` refuses a column that turns out larger. */
export function declaredSpanBytes(payload: Uint8Array): number {
  const reader = new ByteReader(payload);
  readSpanHead(reader);
  let sizeBytes = 0;
  for (let index = 0; index < COLUMN_COUNT; index++) sizeBytes += readColumn(reader, Infinity).size;
  return sizeBytes;
}

/** Adds a span to the replay that it follows, or throws and leaves the replay as it was. Returns its bytes of commands and moves. */
export function appendSpan(replay: Replay, payload: Uint8Array): number {
  const reader = new ByteReader(payload);
  const { from, to, count } = readSpanHead(reader);
  if (from !== replay.ticks || to === from)
    throw damaged(`a chunk covers ticks ${from + 1} to ${to}, but tick ${replay.ticks + 1} is next`);
  refuseAbove(LIMITS.ticks, to, 'ticks');
  refuseAbove(maxInputs(replay.axes), replay.inputs.length + count, 'inputs');
  const maxBytes = count * MAX_BYTES_PER_NUMBER;
  const columns = [maxBytes, maxBytes, maxBytes * Object.keys(replay.axes).length].map(
    (limit) => new ByteReader(inflateColumn(readColumn(reader, limit))),
  );
  const commandBytes = inflateColumn(readColumn(reader, LIMITS.commandBytes));
  const checkpointCount = checkpointIndex(to, replay.tickRate) - Math.floor(from / replay.tickRate);
  if (reader.remaining !== checkpointCount * CHECKPOINT_BYTES)
    throw damaged(`a chunk lacks the checkpoints for its ${to - from} ticks`);

  const inputs = decodeInputs(replay, from, to, count, columns);
  const items = commandBytes.length > 0 ? parseJson(strFromU8(commandBytes)) : [];
  if (!Array.isArray(items)) throw damaged('its commands are not a list');
  refuseAbove(LIMITS.commands, countCommands(replay) + items.length, 'commands and moves');
  const hasPlayer = (item: Partial<Move> | null): boolean => item?.player !== undefined;
  const added = readCommands(
    { commands: items.filter((item) => !hasPlayer(item)), moves: items.filter(hasPlayer) },
    from + 1,
    to,
  );

  // A checkpoint within a second stood there only because the replay ended there.
  if (from % replay.tickRate !== 0) replay.checkpoints.pop();
  for (let index = 0; index < checkpointCount; index++) replay.checkpoints.push(reader.fixed(CHECKPOINT_BYTES));
  for (const entry of inputs) replay.inputs.push(entry);
  appendCommands(replay, commandsBetween(added, from, to));
  replay.ticks = to;
  return commandBytes.length;
}

function decodeInputs(
  header: ReplayHeader,
  from: number,
  to: number,
  count: number,
  columns: ByteReader[],
): InputEntry[] {
  const { players, buttons } = header;
  const [gaps, toggles, shifts] = columns as [ByteReader, ByteReader, ByteReader];
  const ranges = Object.entries(header.axes);
  const masks = new Int32Array(players);
  const values = new Float64Array(players * ranges.length);
  // Entries with the same buttons share one list, which keeps a long replay small in memory.
  const heldByMask = new Map<number, readonly string[]>();
  const entries: InputEntry[] = [];
  let slot = (from + 1) * players - 1;
  for (let index = 0; index < count; index++) {
    slot += gaps.varint() + 1;
    const tick = Math.floor(slot / players);
    const player = slot % players;
    const toggled = toggles.varint();
    if (tick > to || toggled >= 1 << buttons.length) throw damaged(`an input at tick ${tick} is out of range`);
    const mask = masks[player]! ^ toggled;
    masks[player] = mask;
    const held = heldByMask.get(mask) ?? buttons.filter((_, bit) => mask & (1 << bit));
    heldByMask.set(mask, held);
    if (ranges.length === 0) {
      entries.push({ tick, player, held });
      continue;
    }
    const axes: Record<string, number> = {};
    ranges.forEach(([axis, { min, max }], axisIndex) => {
      const value = values[player * ranges.length + axisIndex]! + shifts.signed();
      if (value < min || value > max) throw damaged(`${axis} at tick ${tick} is out of range`);
      values[player * ranges.length + axisIndex] = value;
      axes[axis] = value | 0;
    });
    entries.push({ tick, player, held, axes });
  }
  if (columns.some((column) => column.remaining > 0)) throw damaged('a chunk holds more inputs than it counts');
  return entries;
}
