// What a captured replay's log says of the player's hands, for those who show it without running it.

import type { Replay } from '../../engine/replay/index.ts';
import { AT_REST, Dictionary, type Entry, unpack } from './entries.ts';

const MAX_NAME_LENGTH = 24;
const BY_HAND = /^(key|mouse(down|move)|pointer(down|move)|touch|click|wheel)/;

/** The entries of each tick that has an input. */
function* entriesOf({ inputs, commands }: Replay): Generator<[tick: number, entries: Entry[]]> {
  const dictionary = new Dictionary();
  for (const command of commands) dictionary.learn(command);
  let before = AT_REST;
  for (const input of inputs) {
    const axes = { ...AT_REST, ...input.axes };
    yield [input.tick, unpack(dictionary, axes, before) ?? []];
    before = axes;
  }
}

/** Whether anyone has used a key, a pointer or a gamepad. */
export function wasPlayed(replay: Replay): boolean {
  const isByHand = ([kind, data]: Entry): boolean => (kind === 'event' ? BY_HAND.test(data.type) : kind === 'pads');
  return [...entriesOf(replay)].some(([, entries]) => entries.some(isByHand));
}

/** The keys and the pointer as buttons: what is held from each tick on. A tap within one frame holds for that tick. */
export function heldButtons(replay: Replay): Replay['inputs'] {
  const changes: Replay['inputs'] = [];
  const down = new Set<string>();
  const ticks = [...entriesOf(replay)];
  // A press or a release is logged only if the game listens for it.
  const hasAny = (types: RegExp): boolean =>
    ticks.some(([, entries]) => entries.some(([kind, data]) => kind === 'event' && types.test(data.type)));
  const showsTaps = !hasAny(/^(mouseup|pointerup|touchend)/);
  const showsClicks = !hasAny(/^(mousedown|pointerdown|touchstart)/);
  for (const [tick, entries] of ticks) {
    const held = new Set<string>();
    for (const [kind, data] of entries) {
      if (kind !== 'event') continue;
      if (data.type === 'wheel') held.add('Wheel');
      if (data.type === 'click' && data.detail && showsClicks) held.add('Pointer');
      const name = data.is === 'Keyboard' ? String(data.code ?? data.key).slice(0, MAX_NAME_LENGTH) : 'Pointer';
      if (/(down|touchstart)$/.test(data.type)) for (const set of [down, held]) set.add(name);
      else if (/(up|touchend|cancel)$/.test(data.type)) down.delete(name);
    }
    if (showsTaps) down.delete('Pointer');
    if (changes.at(-1)?.tick === tick) changes.pop();
    const now = [...new Set([...down, ...held])];
    if (now.join() !== (changes.at(-1)?.held.join() ?? '')) changes.push({ tick, player: 0, held: now });
    if (now.length > down.size) changes.push({ tick: tick + 1, player: 0, held: [...down] });
  }
  return changes;
}
