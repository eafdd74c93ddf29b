import { FIELD, PLAYER } from '../../../machines/digdug/data.ts';
import { fillCircle, noise } from '../shared/index.ts';
import {
  at,
  BEDROCK,
  type Canvas,
  CELL,
  COLOURS,
  centreOf,
  drawGlow,
  fillShape,
  HEIGHT,
  SURFACE,
  strokeLine,
  WIDTH,
} from './look.ts';

const MOST_KEPT_SCALES = 3;
const images = new Map<number, OffscreenCanvas>();

/** The sky, the whole glacier and the bedrock. They never change, so they are painted once for each scale. */
export function drawBackdrop(canvas: Canvas, scale: number): void {
  let image = images.get(scale);
  if (!image) {
    image = new OffscreenCanvas(Math.max(1, Math.round(WIDTH * scale)), Math.max(1, Math.round(HEIGHT * scale)));
    const paint = image.getContext('2d') as unknown as Canvas;
    paint.scale(image.width / WIDTH, image.height / HEIGHT);
    for (const part of [paintSky, paintIce, paintCamp, paintBedrock]) part(paint);
    if (images.size >= MOST_KEPT_SCALES) images.delete(images.keys().next().value!);
    images.set(scale, image);
  }
  canvas.drawImage(image, 0, 0, WIDTH, HEIGHT);
}

function paintSky(canvas: Canvas): void {
  const sky = canvas.createLinearGradient(0, 0, 0, SURFACE);
  sky.addColorStop(0, COLOURS.night);
  sky.addColorStop(1, '#23245e');
  canvas.fillStyle = sky;
  canvas.fillRect(0, 0, WIDTH, HEIGHT);
  for (let star = 0; star < 120; star++) {
    fillCircle(canvas, noise(star, 1) * WIDTH, noise(star, 2) * SURFACE, 0.3 + noise(star, 3) * 0.6, '#ffffffb0');
  }
  for (let x = 0; x < WIDTH; x += 4) {
    const foot = 40 + Math.sin(x / 110) * 9 + Math.sin(x / 37) * 3;
    const curtain = canvas.createLinearGradient(0, foot - 38, 0, foot + 4);
    curtain.addColorStop(0, '#9a6bff00');
    curtain.addColorStop(0.85, '#4dffb8');
    curtain.addColorStop(1, '#4dffb800');
    canvas.globalAlpha = (0.35 + 0.15 * noise(x)) * Math.sin((x / WIDTH) * Math.PI) * (0.7 + 0.3 * Math.sin(x / 70));
    canvas.fillStyle = curtain;
    canvas.fillRect(x, foot - 38, 4, 42);
  }
  canvas.globalAlpha = 1;
  for (let peak = 0; peak < 22; peak++) {
    const x = peak * 60 + noise(peak, 4) * 40;
    const top = SURFACE - 12 - noise(peak, 5) * 20;
    fillShape(canvas, '#2b3670', [x - 55, SURFACE, x, top, x + 55, SURFACE]);
    fillShape(canvas, '#4d5f9f', [x, top, x + 55, SURFACE, x + 12, SURFACE, x + 3, top + 9]);
  }
}

function paintIce(canvas: Canvas): void {
  COLOURS.layers.forEach((colour, layer) => {
    const top = SURFACE + layer * FIELD.layerRows * CELL.height;
    const edge: number[] = [];
    for (let x = 0; x <= WIDTH; x += 32) edge.push(x, top + (layer > 0 ? (noise(x, layer) - 0.5) * 12 : 0));
    fillShape(canvas, colour, [...edge, WIDTH, BEDROCK, 0, BEDROCK]);
    strokeLine(canvas, '#ffffff22', 1.5, edge);
  });
  const corner = (column: number, row: number): number[] => [
    (column + noise(column, row, 1) * 0.8 - 1) * 64,
    SURFACE + (row === 0 ? 0 : row + noise(column, row, 2) * 0.7) * 48,
  ];
  const shade = (value: number): string =>
    `rgba(${value > 0.5 ? '255,255,255' : '5,20,70'},${Math.abs(value - 0.5) * 0.11})`;
  for (let row = 0; row < 10; row++) {
    for (let column = 0; column < 22; column++) {
      const diagonal = [...corner(column + 1, row), ...corner(column, row + 1)];
      fillShape(canvas, shade(noise(column, row, 3)), [...corner(column, row), ...diagonal]);
      fillShape(canvas, shade(noise(column, row, 4)), [...corner(column + 1, row + 1), ...diagonal]);
    }
  }
  for (let bubble = 0; bubble < 320; bubble++) {
    const y = SURFACE + 8 + noise(bubble, 7) * (BEDROCK - SURFACE);
    fillCircle(canvas, noise(bubble, 6) * WIDTH, y, 0.5 + noise(bubble, 8) * 1.2, '#ffffff24');
  }
  for (let x = 0; x <= WIDTH; x += 10) {
    canvas.beginPath();
    canvas.ellipse(x, SURFACE - 2, 12, 2.5 + noise(x, 9) * 2, 0, 0, Math.PI * 2);
    canvas.fillStyle = '#e8f7ff';
    canvas.fill();
  }
}

function paintCamp(canvas: Canvas): void {
  at(canvas, { x: centreOf(PLAYER.start).x, y: SURFACE - 4 }, () => {
    strokeLine(canvas, '#d6e2f5', 2, [-16, 0, 0, -32, 16, 0]);
    strokeLine(canvas, '#d6e2f5', 1.2, [-10, -12, 10, -12]);
    strokeLine(canvas, '#8fa3c4', 1, [0, -30, 0, 4]);
    fillCircle(canvas, 0, -31, 3.5, COLOURS.copper);
    at(canvas, { x: 62, y: 0 }, () => {
      drawGlow(canvas, 34, COLOURS.glow, '55');
      fillShape(canvas, '#e8632c', [-20, 0, -4, -19, 16, -19, 30, 0]);
      fillShape(canvas, COLOURS.copper, [-20, 0, -4, -19, 10, 0]);
      fillShape(canvas, '#fff3c4', [-9, 0, -4, -12, 1, 0]);
    });
  });
}

function paintBedrock(canvas: Canvas): void {
  canvas.fillStyle = '#151a33';
  canvas.fillRect(0, BEDROCK, WIDTH, HEIGHT - BEDROCK);
  for (let x = -10; x < WIDTH; x += 22) {
    const peak = x + 8 + noise(x, 10) * 14;
    fillShape(canvas, noise(x, 11) > 0.5 ? '#262c4d' : '#1e2442', [x, BEDROCK, x + 30, BEDROCK, peak, BEDROCK + 16]);
  }
  canvas.fillStyle = COLOURS.night;
  canvas.fillRect(0, BEDROCK + 16, WIDTH, HEIGHT);
}
