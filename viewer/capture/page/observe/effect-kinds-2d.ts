// What each kind of call does to a 2D context's pixels and state.

import type { Effect } from './journal.ts';
import { READERS, SETTINGS } from './settings-2d.ts';
import { EVERYTHING, FIRST_SETTING, OTHER, PATH, SAVED, STACK, type StateUse, TRANSFORM } from './state-2d.ts';

type Painting = 'paint' | 'paintPath' | 'wipe' | 'reset';
type Shaping = 'beginPath' | 'extendPath' | 'clip' | 'transform' | 'setTransform';
type Kind = Painting | Shaping | 'save' | 'restore' | 'nothing' | 'setOther' | 'unknown';

export interface EffectKinds extends Record<Kind, Effect> {
  readonly settings: ReadonlyMap<string, Effect>;
}

const always = (): boolean => true;

/** Each kind of call has one effect on a canvas, so that a call makes no new object. */
export function effectsOn(canvas: object): EffectKinds {
  const changing = (changes: number, rest?: Partial<StateUse>): Effect => ({
    state: { canvas, reads: 0, changes, replaces: undefined, stacks: undefined, ...rest },
  });
  const painting = (reads: number): Effect => ({ ...changing(0, { reads }), surface: canvas });
  const settings = Object.keys(SETTINGS).map((name, index): [string, Effect] => [
    name,
    changing(FIRST_SETTING << index, { replaces: ([given]) => READERS[name]!(given) !== undefined }),
  ]);
  return {
    paint: painting(SAVED),
    paintPath: painting(SAVED | PATH),
    wipe: { ...painting(SAVED), wipes: true },
    reset: { ...changing(EVERYTHING, { replaces: always }), surface: canvas, wipes: true },
    save: changing(STACK, { reads: SAVED, stacks: 'save' }),
    restore: changing(SAVED, { stacks: 'restore' }),
    nothing: changing(0),
    beginPath: changing(PATH, { replaces: always }),
    extendPath: changing(PATH, { reads: TRANSFORM }),
    clip: changing(OTHER, { reads: PATH | TRANSFORM }),
    transform: changing(TRANSFORM),
    setTransform: changing(TRANSFORM, { replaces: (args) => args.every(Number.isFinite) }),
    setOther: changing(OTHER),
    /** A call that is not known here may do anything. */
    unknown: changing(EVERYTHING, { reads: EVERYTHING }),
    settings: new Map(settings),
  };
}
