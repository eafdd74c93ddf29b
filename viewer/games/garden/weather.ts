import type { World } from '../../../machines/garden/world.ts';
import { noise } from '../shared/index.ts';
import { type Canvas, HEIGHT, slab, stroke, WIDTH } from './paint.ts';

const DROPS = 70;

/** Rain in the second season, and snow in the third. */
export function drawWeather(canvas: Canvas, { season, clock }: World): void {
  if (season === 1) return;
  const isRain = season === 2;
  slab(canvas, 0, 0, WIDTH, HEIGHT, isRain ? 'rgba(20, 36, 70, 0.2)' : 'rgba(205, 228, 255, 0.16)', 0, 0);
  const streaks: string[] = [];
  for (let drop = 0; drop < DROPS; drop++) {
    const y = (noise(drop, 1) * HEIGHT + clock * (isRain ? 11 : 0.9) * (1 + noise(drop, 2) / 2)) % HEIGHT;
    const x = noise(drop, 3) * (WIDTH + 120) - (isRain ? y / 5 : 60 + 14 * Math.sin(clock / 40 + drop));
    streaks.push(`M${x} ${y}l${isRain ? '-4 20' : '0 0.5'}`);
  }
  stroke(canvas, streaks.join(''), isRain ? '#dcecff55' : '#ffffff99', isRain ? 1.5 : 3.5);
}
