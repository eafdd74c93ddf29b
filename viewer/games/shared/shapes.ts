export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A rounded rectangle, with an edge if one is given. */
export function drawPanel(
  canvas: CanvasRenderingContext2D,
  { x, y, width, height }: Box,
  style: { readonly fill: string; readonly edge?: string; readonly edgeWidth?: number; readonly radius?: number },
): void {
  canvas.beginPath();
  canvas.roundRect(x, y, width, height, style.radius ?? 10);
  canvas.fillStyle = style.fill;
  canvas.fill();
  if (!style.edge) return;
  canvas.lineWidth = style.edgeWidth ?? 1.5;
  canvas.strokeStyle = style.edge;
  canvas.stroke();
}

/** A bar filled from the left by `share`, from 0 to 1. */
export function drawBar(
  canvas: CanvasRenderingContext2D,
  box: Box,
  share: number,
  colour: string,
  track = 'rgba(0, 0, 0, 0.6)',
): void {
  const radius = box.height / 2;
  drawPanel(canvas, box, { fill: track, radius });
  if (share > 0) drawPanel(canvas, { ...box, width: box.width * Math.min(1, share) }, { fill: colour, radius });
}

export function fillCircle(canvas: CanvasRenderingContext2D, x: number, y: number, radius: number, fill: string): void {
  canvas.beginPath();
  canvas.arc(x, y, Math.max(0, radius), 0, Math.PI * 2);
  canvas.fillStyle = fill;
  canvas.fill();
}

export function strokeCircle(
  canvas: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  stroke: string,
  lineWidth = 2,
): void {
  canvas.beginPath();
  canvas.arc(x, y, Math.max(0, radius), 0, Math.PI * 2);
  canvas.lineWidth = lineWidth;
  canvas.strokeStyle = stroke;
  canvas.stroke();
}
