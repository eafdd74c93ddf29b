import { defineView } from 'retick/view';

export default defineView<unknown, unknown, { physics: { bodies: { x: number; y: number }[] } }>({
  width: 320,
  height: 180,
  draw(canvas, { resources }) {
    canvas.fillStyle = '#123';
    canvas.fillRect(0, 0, 320, 180);
    canvas.fillStyle = '#fc0';
    for (const { x, y } of resources.physics.bodies) canvas.fillRect(155 + x * 10, 170 - y * 10, 10, 10);
  },
});
