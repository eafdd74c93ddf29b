import { type Box, drawSprite, kept, paintedBox, type Sprite, sprite } from '../shared/index.ts';
import { type Figure, line, paintFigure } from './art/layers.ts';
import type { Camera } from './camera.ts';

const TINTS = {
  none: '',
  hit: '#ffffff90',
  slowed: '#6cc8ff70',
  poisoned: '#8aff3c70',
  hurt: '#ff3050b0',
  ghost: '#dffaffb0',
  tense: '#ff503070',
};
const TINT_NAMES = Object.keys(TINTS);
const CHEVRONS: Figure = [line('#ff4d6d', 4, 'M-8 2L0 -6L8 2M-8 11L0 3L8 11')];
const CHEVRON_SPRITE = sprite(11, (canvas) => paintZoomed(canvas, CHEVRONS, 0.4));
const GUARD: Figure = [line('#c8fff6', 1, 'M11 -11A16 16 0 0 1 11 11M-11 -11A16 16 0 0 0 -11 11')];
/** The scale of a figure for each unit of the creature's radius. */
const ZOOM = 0.105;

/**
 * Everything that a creature's sprite shows. Common status marks are baked in, since each extra draw call costs time.
 */
export interface Pose {
  readonly radius: number;
  readonly facesLeft: boolean;
  /** Which of the two frames of its walk. */
  readonly isOffBeat: boolean;
  readonly tint: keyof typeof TINTS;
  readonly isStrong: boolean;
  readonly hasShieldUp: boolean;
}

/** The sprites of one figure. A pose is put together from a body, which is far cheaper than painting its paths again. */
interface Wardrobe {
  /** In the figure's own units. */
  readonly box: Box;
  readonly bodies: Map<string, Sprite>;
  readonly poses: Map<number, Sprite>;
}

const wardrobes = new Map<Figure, Wardrobe>();

export function stampCreature({ canvas, scale }: Camera, figure: Figure, x: number, y: number, pose: Pose): void {
  const wardrobe = kept(wardrobes, figure, () => createWardrobe(figure));
  const posed = kept(wardrobe.poses, keyOf(pose), () => createPose(wardrobe, figure, pose));
  drawSprite(canvas, posed, x, y, scale);
}

/** The cache key is a number, because building a string for every enemy takes a tenth of the frame. */
function keyOf({ radius, tint, facesLeft, isOffBeat, isStrong, hasShieldUp }: Pose): number {
  const look = Math.round(radius * 100) * TINT_NAMES.length + TINT_NAMES.indexOf(tint);
  return (look << 4) | (+facesLeft << 3) | (+isOffBeat << 2) | (+isStrong << 1) | +hasShieldUp;
}

function createWardrobe(figure: Figure): Wardrobe {
  const box = paintedBox(42, (canvas) => {
    for (const isOffBeat of [false, true]) paintBody(canvas, figure, 1, isOffBeat);
    paintShadow(canvas, 1);
  });
  return { box, bodies: new Map(), poses: new Map() };
}

function createPose({ box, bodies }: Wardrobe, figure: Figure, pose: Pose): Sprite {
  const { radius, facesLeft, isOffBeat, tint, isStrong, hasShieldUp } = pose;
  const zoom = radius * ZOOM;
  const bodyBox = { x: box.x * zoom, y: box.y * zoom, width: box.width * zoom, height: box.height * zoom };
  const body = kept(bodies, `${radius} ${isOffBeat}`, () =>
    sprite(bodyBox, (canvas) => paintBody(canvas, figure, zoom, isOffBeat)),
  );
  const chevron = { x: radius, y: 4 - radius * 1.7 };
  const bounds = enclose([
    facesLeft ? { ...bodyBox, x: -bodyBox.x - bodyBox.width } : bodyBox,
    ...(isStrong ? [{ x: chevron.x - 6, y: chevron.y - 6, width: 12, height: 12 }] : []),
    ...(hasShieldUp ? [{ x: -radius * 1.7, y: -radius * 1.2, width: radius * 3.4, height: radius * 2.4 }] : []),
  ]);
  return sprite(bounds, (canvas, scale) => {
    canvas.save();
    canvas.scale(facesLeft ? -1 : 1, 1);
    drawSprite(canvas, body, 0, 0, scale);
    if (tint !== 'none') {
      canvas.globalCompositeOperation = 'source-atop';
      canvas.fillStyle = TINTS[tint];
      canvas.fillRect(bodyBox.x, bodyBox.y, bodyBox.width, bodyBox.height);
    }
    canvas.globalCompositeOperation = 'destination-over';
    paintShadow(canvas, zoom);
    canvas.restore();
    if (isStrong) drawSprite(canvas, CHEVRON_SPRITE, chevron.x, chevron.y, scale);
    if (hasShieldUp) paintZoomed(canvas, GUARD, radius / 10);
  });
}

function paintBody(canvas: CanvasRenderingContext2D, figure: Figure, zoom: number, isOffBeat: boolean): void {
  canvas.save();
  canvas.scale(zoom, zoom);
  if (isOffBeat) canvas.transform(1.03, 0, -0.05, 0.94, 0, 0.8);
  paintFigure(canvas, figure, isOffBeat);
  canvas.restore();
}

function paintShadow(canvas: CanvasRenderingContext2D, zoom: number): void {
  canvas.fillStyle = '#00000055';
  canvas.beginPath();
  canvas.ellipse(0, 13.5 * zoom, 10 * zoom, 3.5 * zoom, 0, 0, Math.PI * 2);
  canvas.fill();
}

function paintZoomed(canvas: CanvasRenderingContext2D, figure: Figure, zoom: number): void {
  canvas.scale(zoom, zoom);
  paintFigure(canvas, figure);
}

function enclose(boxes: readonly Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
