// Sources of small games whose faults plain random input does not reach.

export const MANY_BUTTONS = 'up down left right fire jump dash map item talk reload menu'.split(' ');

/** Fails after 600 ticks without `button`. Waiting is not enough: they count only if other buttons keep going down. */
export const gameThatNeedsAbstinence = (button: string): string => `import { defineGame } from 'retick';
export default defineGame({
  id: 'abstain',
  version: 1,
  input: { buttons: ${JSON.stringify(MANY_BUTTONS)} },
  init: () => ({ since: 0, presses: 0 }),
  tick(world, { inputs, pressed }) {
    world.since += 1;
    if (Object.values(pressed[0]).includes(true)) world.presses += 1;
    if (inputs[0].${button}) world.since = world.presses = 0;
  },
  outcome: () => ({ score: 0, over: false }),
  invariants: { 'never overheats': (world) => world.since < 600 || world.presses < 3 },
});
`;

/** Falling blocks. `quit` goes back to the title, and `settle`, on line 11, fails when the first piece lands. */
export const BLOCKS = `import { defineGame } from 'retick';
const [WIDTH, HEIGHT, TICKS_A_ROW] = [10, 20, 30];
const SHAPES = [[[0, 0], [1, 0], [0, 1], [1, 1]], [[0, 0], [1, 0], [2, 0], [1, 1]], [[0, 0], [0, 1], [0, 2], [1, 2]]];
const emptyWell = () => Array.from({ length: HEIGHT }, () => Array(WIDTH).fill(0));
const newPiece = (random) => ({ x: 4, y: 0, cells: random.pick(SHAPES).map((cell) => [...cell]) });
function fits({ well }, { x, y, cells }) {
  return cells.every(([across, down]) => well[y + down]?.[x + across] === 0);
}
function settle(world, random) {
  const { x, y, cells } = world.piece;
  for (const [across, down] of cells) world.well[y + down + 1][x + across] = 1;
  clearRows(world);
  world.piece = newPiece(random);
}
function clearRows(world) {
  const kept = world.well.filter((row) => row.includes(0));
  world.rows += HEIGHT - kept.length;
  world.well = [...emptyWell().slice(kept.length), ...kept];
}
function move(world, change) {
  const piece = { ...world.piece, ...change };
  if (fits(world, piece)) world.piece = piece;
  return world.piece === piece;
}
export default defineGame({
  id: 'blocks',
  version: 1,
  input: { buttons: ['left', 'right', 'turn', 'start', 'quit'] },
  init: () => ({ well: emptyWell(), piece: null, wait: 0, rows: 0 }),
  tick(world, { pressed: [pressed], random }) {
    if (pressed.quit) return void Object.assign(world, { well: emptyWell(), piece: null, wait: 0, rows: 0 });
    if (!world.piece) return void (world.piece = pressed.start ? newPiece(random) : null);
    if (pressed.left !== pressed.right) move(world, { x: world.piece.x + (pressed.left ? -1 : 1) });
    if (pressed.turn) move(world, { cells: world.piece.cells.map(([across, down]) => [2 - down, across]) });
    world.wait = (world.wait + 1) % TICKS_A_ROW;
    if (world.wait === 0 && !move(world, { y: world.piece.y + 1 })) settle(world, random);
  },
  outcome: (world) => ({ score: world.rows, over: false }),
});
`;

export const COMBINATION = 'c a f b b e d a h g c e'.split(' ');

/** A safe that fails when it opens. Any wrong button starts it again. Each step runs the same code. */
export const SAFE = `import { defineGame } from 'retick';
const BUTTONS = [...'abcdefgh'];
const COMBINATION = ${JSON.stringify(COMBINATION)};
export default defineGame({
  id: 'safe',
  version: 1,
  input: { buttons: BUTTONS },
  init: () => ({ step: 0, clock: 0, moth: { x: 0, y: 0 } }),
  tick(world, { pressed, random }) {
    world.clock += 1;
    world.moth.x += random.int(-3, 3);
    world.moth.y += random.range(-2, 2);
    const down = BUTTONS.filter((button) => pressed[0][button]).join();
    if (down) world.step = down === COMBINATION[world.step] ? world.step + 1 : 0;
  },
  outcome: () => ({ score: 0, over: false }),
  invariants: { 'stays shut': (world) => world.step < COMBINATION.length },
});
`;
