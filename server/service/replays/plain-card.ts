import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { SKRSContext2D } from '@napi-rs/canvas';
import { formatClock } from '../../../engine/base/index.ts';
import { PACKAGE_ROOT } from '../../base/files.ts';

export interface CardText {
  readonly gameTitle: string;
  readonly tick: number;
  readonly ticks: number;
  readonly tickRate: number;
}

const WIDTH = 800;
const HEIGHT = 450;
const MARGIN = 64;
const MARKS = 48;
const MIN_TITLE_PIXELS = 36;
const FONTS = join(PACKAGE_ROOT, 'dist/web/assets');
const [MINT, CORAL, GREY] = ['#7fe3cf', '#ff8a65', '#39504b'];

/** Stands in for a picture that the server cannot draw: the game's name over a scrubber, as a PNG. */
export async function drawPlainCard({ gameTitle, tick, ticks, tickRate }: CardText): Promise<Uint8Array> {
  const { Canvas, GlobalFonts } = await import('@napi-rs/canvas');
  // The viewer's own font, since a server may have none.
  const inter = readdirSync(FONTS).find((name) => name.startsWith('inter-latin-wght'));
  if (inter && !GlobalFonts.has('Card')) GlobalFonts.registerFromPath(join(FONTS, inter), 'Card');
  const canvas = new Canvas(WIDTH, HEIGHT);
  const context = canvas.getContext('2d');
  const ground = context.createLinearGradient(0, 0, WIDTH, HEIGHT);
  ground.addColorStop(0, '#143a34');
  ground.addColorStop(1, '#0a0e0e');
  context.fillStyle = ground;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  write(context, 'Retick replay', 96, 26, MINT);
  write(context, gameTitle, 200, 80, '#eef3f0');
  write(context, `${formatClock(tick, tickRate)} of ${formatClock(ticks, tickRate)}`, 390, 26, '#a9bab5');
  const now = Math.round((MARKS * tick) / Math.max(1, ticks));
  for (let mark = 0; mark <= MARKS; mark++) {
    const height = mark === now ? 72 : mark % 6 === 0 ? 40 : 22;
    context.fillStyle = mark === now ? CORAL : mark < now ? MINT : GREY;
    context.beginPath();
    context.roundRect(MARGIN + (mark * (WIDTH - 2 * MARGIN - 6)) / MARKS, 304 - height / 2, 6, height, 3);
    context.fill();
  }
  return canvas.encodeSync('png');
}

function write(context: SKRSContext2D, text: string, y: number, pixels: number, colour: string): void {
  const room = WIDTH - 2 * MARGIN;
  const fontOf = (size: number): string => `600 ${Math.floor(size)}px Card, sans-serif`;
  context.font = fontOf(pixels);
  const fitted = (pixels * room) / context.measureText(text).width;
  context.font = fontOf(Math.min(pixels, Math.max(MIN_TITLE_PIXELS, fitted)));
  context.fillStyle = colour;
  context.fillText(text, MARGIN, y, room);
}

/** True of a picture in one colour, which is all that a view shows if its renderer drew nothing. */
export async function isBlank(png: Uint8Array): Promise<boolean> {
  const { Canvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(Buffer.from(png));
  const context = new Canvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}
