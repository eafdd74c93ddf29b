import type { GameEvent } from '../../../engine/game/index.ts';
import type { Picture } from '../../stage/picture.ts';
import { formatName } from '../../ui/format.ts';
import type { Split } from './splits.ts';

export type LabelledSplit = Split & { readonly label: string };

/** Gives each split a label of its own. Words that come again are numbered from the second time on. */
export function labelSplits(picture: Picture | null, splits: readonly Split[]): LabelledSplit[] {
  const counts = new Map<string, number>();
  return splits.map((split) => {
    const words = wordsFor(picture, split);
    const count = (counts.get(words) ?? 0) + 1;
    counts.set(words, count);
    return { ...split, label: count > 1 ? `${words} (${count})` : words };
  });
}

/** The two sides' events may be worded differently, as when they include a score. Then neither wording is used. */
function wordsFor(picture: Picture | null, { a, b, number, place }: Split): string {
  const events = [a, b].filter((event) => event !== undefined);
  const wordings = new Set(events.map((event) => describeEvent(picture, event)));
  const [words] = wordings;
  if (words && wordings.size === 1) return words;
  return formatName(events[0]!.type) + (number === null ? '' : ` ${number}`) + (place && `, ${place}`);
}

function describeEvent(picture: Picture | null, event: GameEvent): string | undefined {
  try {
    return picture?.view.describe?.(event);
  } catch {
    return undefined;
  }
}
