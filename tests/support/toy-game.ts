/** The source of a small game with some lines of a test's own. Its `rule` stands on line 10. */
export function toyGame({ top = '', rule = '', more = '' }): string {
  return `import { copy, deepFreeze, defineGame, math } from 'retick';
${top}
export default defineGame({
  id: 'toy',
  version: 1,
  input: { buttons: ['left', 'right', 'jump'] },
  init: () => ({ x: 0, n: 0, player: { at: { x: 0 } }, stock: { apple: 1, pear: 2 }, items: [] }),
  tick(world, { tick, inputs, pressed, random }) {
    world.x += Number(inputs[0].right) - Number(inputs[0].left);
    ${rule}
  },
  outcome: (world) => ({ score: 0, over: false }),
  ${more}
});
`;
}

/** The source of a view that writes the value of one expression. */
export const viewThatDraws = (expression: string): string =>
  `export default { width: 80, height: 40, draw: (canvas, { world, tick }) => canvas.fillText(String(${expression}), 5, 20) };`;
