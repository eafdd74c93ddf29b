// What a drag or a paste carries. The browser's own object is out of a replay's reach, so the game gets one that is not.

import { define, type Loose } from '../patch.ts';

let carried: Loose;
let realDrag: DataTransfer | undefined;
let isOwnDrag = false;

/** Whether this event drops something from outside the page, such as a file. */
export function isForeignDrop({ type }: Event): boolean {
  if (/^drag(start|end)/.test(type)) isOwnDrag = type === 'dragstart';
  return type === 'drop' && !isOwnDrag;
}

function effectsOf({ dropEffect, effectAllowed }: DataTransfer): object {
  return { dropEffect, effectAllowed };
}

/** For the log. What a drag carries is left out, since the game itself put it there. */
export function describeTransfer({ dataTransfer, clipboardData }: Loose): object | undefined {
  realDrag = dataTransfer;
  return dataTransfer ? { drag: effectsOf(dataTransfer) } : clipboardData && { pasted: clipboardData.getData('text') };
}

/** The fields for the game's copy of an event. */
export function buildTransfer({ type, drag, pasted }: Loose): object | undefined {
  if (!drag && pasted === undefined) return undefined;
  if (!carried || !drag || type === 'dragstart') carried = new DataTransfer();
  if (!drag) carried.setData('text', pasted);
  const setDragImage = (...args: [Element, number, number]): unknown => realDrag?.setDragImage(...args);
  return { [drag ? 'dataTransfer' : 'clipboardData']: define(carried, { ...drag, setDragImage }) };
}

/** The browser shows its cursor, and allows the drop, by the effects that the game has just chosen. */
export function passOnEffects({ dataTransfer }: Loose): void {
  if (dataTransfer) Object.assign(dataTransfer, effectsOf(carried));
}
