import type { Bindings, Game } from '../../../engine/game/index.ts';

/** One local player's devices, with the usual ones filled in wherever the game named none. */
export interface PlayerBindings {
  readonly keys: Readonly<Record<string, readonly string[]>>;
  readonly gamepad: Readonly<Record<string, readonly number[]>>;
  readonly sticks: NonNullable<Bindings['sticks']>;
  readonly pointer: Bindings['pointer'];
}

interface Habits<Control> {
  /** By button name. */
  readonly usual: Readonly<Record<string, readonly Control[]>>;
  /** Handed out in order to the other buttons. */
  readonly spare: readonly Control[];
}

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;

const keysOf = (prefix: string, names: string): string[] => [...names].map((name) => prefix + name);
const MENU_KEYS = { confirm: ['Enter', 'NumpadEnter'], start: ['Enter', 'NumpadEnter'], pause: ['Escape', 'KeyP'] };

const ALONE: Habits<string> = {
  usual: {
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    ...MENU_KEYS,
  },
  spare: ['Space', ...keysOf('Key', 'ZXCVQERFTGBYHNUJMIKOL'), ...keysOf('Digit', '1234567890')],
};

/** One keyboard has room for four. Further players use gamepads. */
const SHARED: readonly Habits<string>[] = [
  {
    usual: { up: ['KeyW'], down: ['KeyS'], left: ['KeyA'], right: ['KeyD'], ...MENU_KEYS },
    spare: ['Space', ...keysOf('Key', 'EQFRZXCV'), ...keysOf('Digit', '12345')],
  },
  {
    usual: { up: ['ArrowUp'], down: ['ArrowDown'], left: ['ArrowLeft'], right: ['ArrowRight'] },
    spare: ['Enter', 'Slash', 'Period', 'Comma', 'Quote', 'Semicolon', 'BracketRight', 'BracketLeft'],
  },
  { usual: { up: ['KeyI'], down: ['KeyK'], left: ['KeyJ'], right: ['KeyL'] }, spare: keysOf('Key', 'UOHNMY') },
  {
    usual: { up: ['Numpad8'], down: ['Numpad5'], left: ['Numpad4'], right: ['Numpad6'] },
    spare: keysOf('Numpad', '079123'),
  },
];

const GAMEPAD: Habits<number> = {
  usual: { up: [12], down: [13], left: [14], right: [15], confirm: [0], start: [9], pause: [9] },
  spare: [0, 2, 1, 3, 5, 4, 7, 6, 8, 10, 11],
};
const STICK_AXES = 4;

export function resolveBindings({ input, players }: Pick<Game, 'input' | 'players'>): PlayerBindings[] {
  // The keys of an empty seat are free.
  const takenKeys = new Set(
    input.bindings.slice(0, players).flatMap(({ keys = {} }) => Object.values(keys).flat() as string[]),
  );
  return Array.from({ length: players }, (_, player) => {
    const { keys = {}, gamepad = {}, sticks, pointer } = input.bindings[player] ?? {};
    const keyHabits = players === 1 ? ALONE : (SHARED[player] ?? { usual: {}, spare: [] });
    const freeAxes = Object.keys(input.axes).filter((axis) => axis !== pointer?.x && axis !== pointer?.y);
    return {
      keys: fillIn(input.buttons, shareKeys(keys, input.bindings.slice(player + 1, players)), keyHabits, takenKeys),
      gamepad: fillIn(input.buttons, gamepad, GAMEPAD, new Set(Object.values(gamepad).flat() as number[])),
      sticks: sticks ?? Object.fromEntries(freeAxes.slice(0, STICK_AXES).map((axis, index) => [axis, index])),
      pointer,
    };
  });
}

/** A button with keys to spare gives up those that a later seat names. So a lone player can have both arrows and WASD. */
function shareKeys(keys: NonNullable<Bindings['keys']>, later: readonly Bindings[]): NonNullable<Bindings['keys']> {
  const wanted = new Set(later.flatMap((bindings) => Object.values(bindings.keys ?? {}).flat()));
  return Object.fromEntries(
    Object.entries(keys).map(([button, codes]) => {
      const kept = codes?.filter((code) => !wanted.has(code));
      return [button, kept?.length ? kept : codes];
    }),
  );
}

/** A default never takes a control that another button has. */
function fillIn<Control>(
  buttons: readonly string[],
  given: Readonly<Record<string, readonly Control[] | undefined>>,
  { usual, spare }: Habits<Control>,
  taken: Set<Control>,
): Record<string, readonly Control[]> {
  const claim = (wanted: readonly Control[], most: number): Control[] => {
    const free = wanted.filter((control) => !taken.has(control)).slice(0, most);
    for (const control of free) taken.add(control);
    return free;
  };
  const bound = new Map(Object.entries(given));
  for (const [button, wanted] of Object.entries(usual)) {
    if (!buttons.includes(button) || bound.get(button)) continue;
    const claimed = claim(wanted, wanted.length);
    if (claimed.length > 0) bound.set(button, claimed);
  }
  return Object.fromEntries(buttons.map((button) => [button, bound.get(button) ?? claim(spare, 1)]));
}
