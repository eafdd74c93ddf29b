import { defineView } from 'retick/view';
import type { World } from './game.ts';

export default defineView<World>({
  width: 320,
  height: 180,
  sounds: { honey_made: [{ hertz: 440, seconds: 0.05 }] },
  describe: (event) => (event.type === 'bee_died' ? `Bee ${event.id} said ${event.last}` : undefined),
  links: ({ queen }) => (queen ? [{ label: 'The old queen', replay: queen, tick: 77 }] : []),
  // It is careless on purpose: it clears nothing, and leaves settings and a transform behind.
  draw(canvas, { world, machines }) {
    if (world.motto === 'smudge') throw new Error('no paint');
    if (machines.matches('day', 'sky.dark')) canvas.globalAlpha = 0.5;
    canvas.translate(1, 0);
    canvas.fillStyle = 'gold';
    for (const { x, y } of world.bees) canvas.fillRect(x, y, 3, 3);
    canvas.fillRect(world.x % 320, 160, 12, 12);
  },
});
