export interface TextStyle {
  readonly size: number;
  readonly colour?: string;
  readonly align?: CanvasTextAlign;
  readonly weight?: 400 | 700;
  readonly family?: string;
  /** The colour of an edge, for text over a busy picture. */
  readonly outline?: string;
  /** Longer text is squeezed to this width. */
  readonly maxWidth?: number;
}

/** For text in a sprite, which may be painted before the page's font has arrived and is never painted again. */
export const INSTALLED_SANS = '"Segoe UI", "Helvetica Neue", "DejaVu Sans", sans-serif';
const SANS = `"Inter Variable", Inter, ${INSTALLED_SANS}`;

function setFont(canvas: CanvasRenderingContext2D, { size, weight = 700, family = SANS }: TextStyle): void {
  canvas.font = `${weight} ${size}px ${family}`;
}

/** One line, with `y` at its middle. White, bold and centred unless the style says otherwise. */
export function drawText(canvas: CanvasRenderingContext2D, text: string, x: number, y: number, style: TextStyle): void {
  setFont(canvas, style);
  canvas.textAlign = style.align ?? 'center';
  canvas.textBaseline = 'middle';
  if (style.outline) {
    canvas.lineJoin = 'round';
    canvas.lineWidth = Math.max(2, style.size / 5);
    canvas.strokeStyle = style.outline;
    canvas.strokeText(text, x, y, style.maxWidth);
  }
  canvas.fillStyle = style.colour ?? '#fff';
  canvas.fillText(text, x, y, style.maxWidth);
}

/** Text broken at spaces to fit `width`, and at each `\n`. Returns the `y` of the line that would come next. */
export function drawParagraph(
  canvas: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  width: number,
  style: TextStyle,
): number {
  setFont(canvas, style);
  const lines = text.split('\n').flatMap((part) => wrap(canvas, part, width));
  const lineHeight = style.size * 1.35;
  for (const [index, line] of lines.entries()) drawText(canvas, line, x, y + index * lineHeight, style);
  return y + lines.length * lineHeight;
}

function wrap(canvas: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && canvas.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** As in `12:05`. */
export function clockText(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}
