import { type InputLayout, restingValue } from '../game/input.ts';
import type { InputEntry, Log, ReadonlyLog } from '../replay/types.ts';
import type { Controls, SentLog } from './messages.ts';

export function controlsOf(layout: InputLayout, { held, axes }: Pick<InputEntry, 'held' | 'axes'>): Controls {
  return [
    held.reduce((bits, button) => bits | (1 << layout.buttons.indexOf(button)), 0),
    ...Object.entries(layout.axes).map(([axis, range]) => axes?.[axis] ?? restingValue(range)),
  ];
}

export function restingControls(layout: InputLayout): Controls {
  return controlsOf(layout, { held: [] });
}

export function sameControls(a: Controls, b: Controls): boolean {
  return a === b || a.every((value, index) => value === b[index]);
}

/** Entries share their lists of buttons, which would otherwise be most of the memory that a long match takes. */
const listsOfLayout = new WeakMap<InputLayout, Map<number, readonly string[]>>();

function buttonsOf(layout: InputLayout, bits: number): readonly string[] {
  const lists = listsOfLayout.get(layout) ?? listsOfLayout.set(layout, new Map()).get(layout)!;
  if (!lists.has(bits)) lists.set(bits, Object.freeze(layout.buttons.filter((_, bit) => bits & (1 << bit))));
  return lists.get(bits)!;
}

export function entryOfControls(layout: InputLayout, controls: Controls, tick: number, player: number): InputEntry {
  const held = buttonsOf(layout, controls[0]!);
  if (controls.length === 1) return { tick, player, held };
  const axes = Object.fromEntries(Object.keys(layout.axes).map((axis, index) => [axis, controls[index + 1]!]));
  return { tick, player, held, axes };
}

export function sendLog(layout: InputLayout, { inputs, commands, moves }: ReadonlyLog): SentLog {
  return {
    ...(inputs.length > 0 && {
      inputs: inputs.map((entry) => [entry.tick, entry.player, ...controlsOf(layout, entry)]),
    }),
    ...(commands.length > 0 && { commands }),
    ...(moves?.length && { moves }),
  };
}

export function receiveLog(layout: InputLayout, { inputs = [], commands = [], moves = [] }: SentLog): Required<Log> {
  return {
    inputs: inputs.map(([tick, player, ...controls]) => entryOfControls(layout, controls, tick!, player!)),
    commands: [...commands],
    moves: [...moves],
  };
}
