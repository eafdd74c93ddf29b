const gamepad = { up: [12], down: [13], left: [14], right: [15], confirm: [0], pause: [9], dash: [1, 2, 5, 7] };

/** A lone player has all of the first seat's keys. At a shared keyboard, the second seat takes its own from those. */
export const BINDINGS = [
  {
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    confirm: ['Enter', 'NumpadEnter', 'KeyE'],
    pause: ['Escape', 'KeyP'],
    dash: ['Space', 'ShiftLeft', 'ShiftRight'],
  },
  {
    up: ['ArrowUp'],
    down: ['ArrowDown'],
    left: ['ArrowLeft'],
    right: ['ArrowRight'],
    confirm: ['Enter', 'NumpadEnter'],
    pause: ['KeyP'],
    dash: ['ShiftRight', 'Slash'],
  },
  { up: ['KeyI'], down: ['KeyK'], left: ['KeyJ'], right: ['KeyL'], confirm: ['KeyO'], pause: ['KeyY'], dash: ['KeyH'] },
  {
    up: ['Numpad8'],
    down: ['Numpad5'],
    left: ['Numpad4'],
    right: ['Numpad6'],
    confirm: ['Numpad9'],
    pause: ['NumpadSubtract'],
    dash: ['Numpad0'],
  },
].map((keys) => ({ keys, gamepad }));
