/** One SVG path of a figure. Figures face right, and a body of radius 10 fits within 19 of the centre. */
export interface Layer {
  readonly path: string;
  readonly colour: string;
  readonly style: 'body' | 'mark' | 'line';
  readonly width?: number;
  readonly mirrored?: boolean;
  /** Folds in on every other frame. */
  readonly flaps?: boolean;
}

export type Figure = readonly Layer[];

export const INK = '#0c0a18';

/** Filled, with a dark edge. */
export const body = (colour: string, path: string): Layer => ({ colour, path, style: 'body' });
/** Filled, without an edge. */
export const mark = (colour: string, path: string): Layer => ({ colour, path, style: 'mark' });
export const line = (colour: string, width: number, path: string): Layer => ({ colour, path, width, style: 'line' });
/** Drawn on both sides. */
export const both = (layer: Layer): Layer => ({ ...layer, mirrored: true });
export const wings = (colour: string, path: string): Layer => ({ ...both(body(colour, path)), flaps: true });

export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${rx * 2} 0a${rx} ${ry} 0 1 0 ${-rx * 2} 0Z`;
}

export function eyes(colour: string, y: number, apart = 2.6, size = 1.3, x = 0.6): Layer {
  return mark(colour, oval(x - apart, y, size) + oval(x + apart, y, size));
}

export function paintFigure(canvas: CanvasRenderingContext2D, figure: Figure, isFolded = false): void {
  canvas.lineJoin = 'round';
  canvas.lineCap = 'round';
  for (const layer of figure) {
    const path = new Path2D(layer.path);
    for (const side of layer.mirrored ? [1, -1] : [1]) {
      canvas.save();
      canvas.scale(side, 1);
      if (layer.flaps && isFolded) canvas.transform(0.85, 0.4, 0, 0.8, 0, 0);
      paintLayer(canvas, layer, path);
      canvas.restore();
    }
  }
}

function paintLayer(canvas: CanvasRenderingContext2D, { style, colour, width = 2 }: Layer, path: Path2D): void {
  canvas.lineWidth = width;
  canvas.strokeStyle = style === 'line' ? colour : INK;
  canvas.fillStyle = colour;
  if (style !== 'mark') canvas.stroke(path);
  if (style !== 'line') canvas.fill(path);
}
