import type { WorldMap } from 'retick/view';
import { strokeCircle } from '../shared/index.ts';
import { HEIGHT, WIDTH } from './camera.ts';

/** The field has no edge. This many screens across hold most of a run's first minutes. */
const SCREENS = 3;
const RING_GAP = 250;

/** The meadow around the mage's first place, with rings that show the distance from it. */
export const fieldMap: WorldMap = {
  left: (-WIDTH * SCREENS) / 2,
  top: (-HEIGHT * SCREENS) / 2,
  width: WIDTH * SCREENS,
  height: HEIGHT * SCREENS,
  draw(canvas) {
    const [x, y] = [WIDTH / 2, HEIGHT / 2];
    canvas.fillStyle = '#16291f';
    canvas.fillRect(0, 0, WIDTH, HEIGHT);
    Object.assign(canvas, { fillStyle: '#9cc088', font: '12px sans-serif', textAlign: 'center' });
    canvas.fillText('Start', x, y + 4);
    for (let distance = RING_GAP; distance < x * SCREENS; distance += RING_GAP) {
      strokeCircle(canvas, x, y, distance / SCREENS, '#3a6a4a', 1);
      canvas.fillText(String(distance), x + distance / SCREENS - 18, y + 4);
    }
  },
};
