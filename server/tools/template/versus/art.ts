import { DASH_REST_TICKS, FLOE_RADIUS, type Penguin } from './rules.ts';

export const WIDTH = 400;
export const HEIGHT = 280;
/** By player. */
export const COLOURS = ['#ff7a66', '#ffd257'];
/** The floe is seen from the side a little, so depth is drawn shorter than width. */
const TILT = 0.7;
const MIDDLE = { x: WIDTH / 2, y: 158 };
/** The part of the world that the picture shows, for heat maps. */
export const MAP = { left: -MIDDLE.x, top: -MIDDLE.y / TILT, width: WIDTH, height: HEIGHT / TILT };
const INK = '#16233f';

type Canvas = CanvasRenderingContext2D;

/** A view may use Math.sin freely: nothing that it works out reaches the rules. */
export function drawSea(canvas: Canvas, tick: number): void {
  const water = canvas.createRadialGradient(MIDDLE.x, MIDDLE.y, 60, MIDDLE.x, MIDDLE.y, 260);
  water.addColorStop(0, '#17698c');
  water.addColorStop(1, '#081c3a');
  canvas.fillStyle = water;
  canvas.fillRect(0, 0, WIDTH, HEIGHT);
  for (let wave = 1; wave < 70; wave++) {
    const swell = Math.sin(tick / 50 + wave);
    const [x, y] = [((wave * wave * 53) % 397) + 5 * swell, 44 + ((wave * wave * wave * 7) % 233)];
    oval(canvas, x, y, 6 + 3 * swell, 0.6, '#8fdcff26');
  }
}

export function drawFloe(canvas: Canvas, radius: number, tick: number): void {
  const slab = (size: number, drop: number, colour: string): void => {
    canvas.fillStyle = colour;
    canvas.beginPath();
    for (let corner = 0; corner < 26; corner++) {
      const [angle, reach] = [(corner * Math.PI) / 13, size * (1.02 + 0.025 * Math.sin(corner * corner))];
      canvas.lineTo(MIDDLE.x + reach * Math.cos(angle), MIDDLE.y + drop + reach * Math.sin(angle) * TILT);
    }
    canvas.fill();
  };
  slab(FLOE_RADIUS, 10, '#8fdcff14');
  slab(radius + 7 + 2 * Math.sin(tick / 25), 10, '#bff0ff38');
  for (const drop of [10, 7, 4]) slab(radius, drop, drop > 8 ? '#4ea3cc' : '#86c9e8');
  slab(radius, 0, '#f4fbff');
  slab(radius * 0.82, 0, '#e4f3fc');
  slab(radius * 0.3, 0, '#d5ebf8');
}

export function drawPenguin(canvas: Canvas, penguin: Penguin, colour: string, name: string, tick: number): void {
  const { x, y, faceX, faceY, speedX, restTicks, fellAt, isAway } = penguin;
  canvas.save();
  canvas.translate(MIDDLE.x + x, MIDDLE.y + y * TILT);
  if (fellAt === null) {
    oval(canvas, 0, 0, 15, 7, '#16233f26');
    ring(canvas, 19, colour, 1 - restTicks / DASH_REST_TICKS);
    write(canvas, isAway ? `${name} is away` : name, 0, -39, 8, colour);
  } else sink(canvas, tick - fellAt);
  if (isAway) canvas.globalAlpha = 0.5;
  canvas.rotate(speedX * 0.07);
  for (const side of [-1, 1]) {
    oval(canvas, side * 6, 0, 5, 2.4, '#f59a3c');
    oval(canvas, side * 13, -13, 3.2, 8, INK, side * (restTicks > DASH_REST_TICKS - 20 ? -1.2 : -0.35));
  }
  oval(canvas, 0, -16, 13, 17, INK);
  if (faceY > -0.9) {
    oval(canvas, faceX * 3, -10, 8.5, 9.5, '#ffffff');
    for (const side of [-1, 1]) {
      oval(canvas, faceX * 3.5 + side * 3.6, -25, 3, 3.4, '#ffffff');
      oval(canvas, faceX * 4.6 + side * 3.4, -25, 1.4, isAway ? 0.4 : 1.7, INK);
    }
  }
  oval(canvas, 0, -17, 13.6, 2.8, colour);
  oval(canvas, -faceX * 9, -12, 2.4, 6, colour, speedX * 0.25);
  if (faceY > -0.9) oval(canvas, faceX * 6, -21, 3.6, 1.9, '#f59a3c');
  canvas.restore();
}

/** Draws the splash, and lowers what is drawn next into the water. */
function sink(canvas: Canvas, ticks: number): void {
  canvas.translate(0, Math.min(8, ticks));
  canvas.globalAlpha = Math.max(0, 1 - ticks / 70);
  oval(canvas, 0, 0, 18, 10, '#17698c');
  for (const speed of [0.25, 0.5]) ring(canvas, 14 + ticks * speed, '#dff7ff', 1);
  const height = Math.sin(Math.min(Math.PI, ticks / 12));
  for (let drop = -3; drop <= 3; drop++)
    oval(canvas, drop * (4 + ticks / 6), -height * (42 - 3 * drop * drop), 2 * height, 3 * height, '#dff7ff');
  canvas.globalAlpha = 1;
  canvas.beginPath();
  canvas.rect(-30, -50, 60, 52);
  canvas.clip();
  canvas.translate(0, Math.min(17, ticks));
}

function ring(canvas: Canvas, radius: number, colour: string, share: number): void {
  canvas.strokeStyle = colour;
  canvas.lineWidth = 2;
  canvas.beginPath();
  canvas.ellipse(0, 0, radius, radius / 2, 0, 0, 2 * Math.PI * share);
  canvas.stroke();
}

export function oval(canvas: Canvas, x: number, y: number, wide: number, tall: number, colour: string, turn = 0): void {
  canvas.fillStyle = colour;
  canvas.beginPath();
  canvas.ellipse(x, y, wide, tall, turn, 0, 2 * Math.PI);
  canvas.fill();
}

export function write(canvas: Canvas, text: string, x: number, y: number, size: number, colour = '#f4fbff'): void {
  canvas.font = `800 ${size}px system-ui, sans-serif`;
  Object.assign(canvas, { textAlign: 'center', lineJoin: 'round', lineWidth: size / 3, strokeStyle: INK });
  canvas.strokeText(text, x, y);
  canvas.fillStyle = colour;
  canvas.fillText(text, x, y);
}
