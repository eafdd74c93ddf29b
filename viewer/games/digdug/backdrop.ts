import { FIELD } from '../../../machines/digdug/data.ts';
import { noise } from '../shared/index.ts';
import { COLOURS, Display, HEIGHT, WIDTH } from './display.ts';

const LAYERS = [
  ['#54351b', '#744b27'],
  ['#462917', '#643c21'],
  ['#381f14', '#54301e'],
  ['#2a1712', '#44261c'],
] as const;
const CLOUDS = [7, 26, 52, 69];
const MAX_KEPT_SCALES = 3;
const images = new Map<number, OffscreenCanvas>();

/** The sky, the undug earth and the bedrock. They never change, so they are painted once for each scale. */
export function drawBackdrop({ canvas, scale }: Display): void {
  let image = images.get(scale);
  if (!image) {
    image = new OffscreenCanvas(Math.ceil(WIDTH * scale), Math.ceil(HEIGHT * scale));
    const paint = image.getContext('2d') as unknown as CanvasRenderingContext2D;
    paint.scale(scale, scale);
    paintBackdrop(new Display(paint, scale));
    if (images.size >= MAX_KEPT_SCALES) images.delete(images.keys().next().value!);
    images.set(scale, image);
  }
  canvas.drawImage(image, 0, 0, image.width / scale, image.height / scale);
}

function paintBackdrop(display: Display): void {
  const { columns, rows, top, bottom, layerRows } = FIELD;
  display.fill({ x: 0, y: 0 }, columns, rows, COLOURS.panel);
  display.fill({ x: 0, y: 1 }, columns, 1, '#2458c4');
  display.fill({ x: 0, y: 2 }, columns, 1, '#3a78dc');
  CLOUDS.forEach((x, index) => {
    const y = 1.5 + (index % 2) * 0.4;
    display.fill({ x, y }, 5, 0.3, '#ffffff70');
    display.fill({ x: x + 1, y: y - 0.2 }, 2.5, 0.2, '#ffffff70');
  });
  LAYERS.forEach(([ground, grain], layer) => {
    const y = top + layer * layerRows;
    display.fill({ x: 0, y }, columns, layerRows, ground);
    shade(display, y, layerRows, grain);
  });
  display.fill({ x: 0, y: top - 0.2 }, columns, 0.2, '#4fb548');
  display.fill({ x: 0, y: bottom + 1 }, columns, 1, '#1d1e25');
  for (let stone = 0; stone < columns; stone++) {
    const place = {
      x: stone * 2 - (stone < columns / 2 ? 0 : columns + 1),
      y: bottom + (stone < columns / 2 ? 1.1 : 1.55),
    };
    display.fill(place, 1.85, 0.35, noise(stone) < 0.5 ? '#434653' : '#393b47');
  }
}

/** The light shade, ░: staggered dots, two across and five down in each cell. */
function shade(display: Display, top: number, rows: number, colour: string): void {
  for (let line = 0; line < rows * 5; line++) {
    for (let dot = 0; dot < FIELD.columns * 2; dot++) {
      display.fill({ x: dot / 2 + (line % 2) / 4, y: top + line / 5 + 0.05 }, 1 / 6, 1 / 10, colour);
    }
  }
}
