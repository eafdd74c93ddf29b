import { at, bothSides, type Canvas, CREAM, eye, INK, oval, shape, stem, stroke } from './paint.ts';

// Each is seen from above, around (0, 0) and facing right. `beat` runs with the clock.

function legs(canvas: Canvas, beat: number, reach: number, spacing: number): void {
  for (const leg of [-1, 0, 1]) {
    const swing = leg * 3 + Math.sin(beat / 2.5 + leg * 2) * 3;
    stroke(
      canvas,
      `M${leg * spacing + swing} ${-reach}L${leg * spacing} 0L${leg * spacing - swing + leg * 6} ${reach}`,
      INK,
      1.6,
    );
  }
}

function wings(canvas: Canvas, beat: number, length: number): void {
  const flap = 0.25 * Math.sin(beat * 1.3);
  bothSides((side) =>
    oval(
      canvas,
      -length * 0.25,
      side * length * 0.85,
      length,
      length * 0.38,
      'rgba(235, 248, 255, 0.75)',
      0.8,
      -side * (1.1 + flap),
    ),
  );
}

export function aphid(canvas: Canvas, beat: number): void {
  legs(canvas, beat, 11, 3);
  oval(canvas, -2, 0, 9, 7.5, '#ffb42e');
  stroke(canvas, 'M-6-4q-2 4 0 8M-2-5q-2 5 0 10', '#c97a12', 1);
  stroke(canvas, 'M15-6L8 0L15 6', INK, 1);
  oval(canvas, 6, 0, 4, 4.5, '#ffd36b');
  bothSides((side) => oval(canvas, 7, side * 2.4, 1.3, 1.3, INK, 0));
}

export function slug(canvas: Canvas, beat: number): void {
  const tail = -24 - Math.sin(beat / 9) * 3;
  shape(canvas, `M15 0Q15 11 2 11Q-12 11 ${tail} 0Q-12-11 2-11Q15-11 15 0Z`, '#c9682f');
  oval(canvas, 1, 0, 9, 6.5, '#98461f', 0);
  stroke(canvas, 'M-9-3l-7 2M-9 3l-7-2M0-3h5', '#f0a266', 1.4);
  bothSides((side) => {
    stem(canvas, `M12 ${side * 4}l7 ${side * 4}`, '#c9682f', 1.5);
    eye(canvas, 20, side * 8, 3.2);
  });
}

export function beetle(canvas: Canvas, beat: number): void {
  legs(canvas, beat, 18, 7);
  bothSides((side) =>
    shape(canvas, `M13 ${side * 2}q6 ${side * 5} 13 0q-3 ${side * 12} -15 ${side * 5}Z`, '#e9c9a0', 1.2),
  );
  oval(canvas, 9, 0, 7, 8.5, '#2c2552');
  oval(canvas, -4, 0, 13, 12, '#5a48b8');
  stroke(canvas, 'M-17 0H8', INK, 1.3);
  bothSides((side) => {
    oval(canvas, -4, side * 6, 6, 2, '#9b8cf0', 0);
    oval(canvas, 13, side * 4, 1.8, 1.8, '#ff6b5a', 0);
  });
}

export function wasp(canvas: Canvas, beat: number): void {
  shape(canvas, 'M-15-2l-8 2l8 2Z', INK, 1);
  oval(canvas, -8, 0, 9.5, 7, '#ffd21f');
  stroke(canvas, 'M-12-5v10M-7-6v12', INK, 2.5);
  wings(canvas, beat, 10);
  oval(canvas, 3, 0, 5, 5, '#3a2b1c');
  stroke(canvas, 'M19-6L12 0L19 6', INK, 1.2);
  oval(canvas, 10, 0, 4.5, 5.5, '#ffd21f');
  bothSides((side) => oval(canvas, 11, side * 3.3, 2.3, 1.8, '#b3161f', 0));
}

export function caterpillar(canvas: Canvas, beat: number): void {
  for (let part = 4; part > 0; part--) {
    const [x, y] = [9 - part * 7, Math.sin(beat / 7 + part) * 3];
    stroke(canvas, `M${x} ${y - 13}v26`, INK, 1.3);
    oval(canvas, x, y, 7.5, 10 - part * 0.5, part % 2 ? CREAM : '#2fb7a4');
  }
  oval(canvas, 9, 0, 8.5, 9, '#f2703a');
  bothSides((side) => eye(canvas, 12, side * 4, 3));
}

export function moth(canvas: Canvas, beat: number): void {
  const spread = 0.75 + 0.25 * Math.sin(beat / 1.8);
  bothSides((side) => {
    shape(
      canvas,
      `M4 0Q12 ${side * 19 * spread} -1 ${side * 16 * spread}Q-15 ${side * 14 * spread} -6 0Z`,
      '#e8dcf0',
      1.2,
    );
    oval(canvas, -1, side * 9 * spread, 3, 3 * spread, '#8a5fb0', 0);
  });
  oval(canvas, 0, 0, 8, 3, '#8d7a70', 1.2);
  stroke(canvas, 'M13-5L7 0L13 5', INK, 1);
}

export function grasshopper(canvas: Canvas): void {
  bothSides((side) => {
    stroke(
      canvas,
      `M-12 ${side * 15}l-8 ${-side * 7}M7 ${side * 4}l5 ${side * 8}M15 ${side * 2}q7 0 10 ${side * 7}`,
      INK,
      1.6,
    );
    stem(canvas, `M1 ${side * 5}l-13 ${side * 10}`, '#d8f05a', 3.5);
  });
  oval(canvas, -4, 0, 15, 6, '#22a055');
  stroke(canvas, 'M-17 0H3', '#d8f05a', 1.5);
  oval(canvas, 11, 0, 6, 6, '#d8f05a');
  bothSides((side) => eye(canvas, 12, side * 4, 2.6));
}

export function queen(canvas: Canvas, beat: number, stage: string): void {
  const coat = stage === 'furious' ? '#ff7a26' : '#ffcf26';
  legs(canvas, beat / 3, 30, 8);
  shape(canvas, 'M-44-6l-22 6l22 6Z', CREAM);
  oval(canvas, -24, 0, 26, 20, coat, 2);
  stroke(canvas, 'M-38-12q-4 12 0 24M-26-16q-4 16 0 32M-14-15q-4 15 0 30', INK, 6);
  wings(canvas, beat, 30);
  oval(canvas, 4, 0, 14, 15, '#4a3320', 2);
  oval(canvas, 13, 0, 6, 17, CREAM);
  stroke(canvas, 'M48-16Q44-4 34-3M48 16Q44 4 34 3', INK, 2);
  oval(canvas, 25, 0, 12, 14, coat, 2);
  bothSides((side) => oval(canvas, 30, side * 8, 6, 4, '#c4121f', 1.2, -side * 0.6));
  at(canvas, 18, 0, () => shape(canvas, 'M-10 4l-3-15l8 6l5-10l5 10l8-6l-3 15Z', '#fff09a'), -Math.PI / 2);
}
