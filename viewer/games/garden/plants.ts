import {
  around,
  at,
  bothSides,
  type Canvas,
  CREAM,
  eye,
  flower,
  GOLD,
  INK,
  leaf,
  oval,
  shape,
  slab,
  star,
  stem,
  stroke,
} from './paint.ts';

// Each stands upright around (0, 0), and faces right if it faces anywhere.

/** Open from 0 to 1, facing right. */
export function jaws(canvas: Canvas, open: number): void {
  bothSides((side) =>
    at(
      canvas,
      -9,
      0,
      () => {
        canvas.scale(1, side);
        shape(canvas, 'M5 0l2 5l3-5l3 5l3-5l3 5l3-5Z', '#fff', 1);
        shape(canvas, 'M0 0Q2-15 14-13Q24-11 25 0Z', '#3fae4c');
        shape(canvas, 'M3-1Q13-9 23-1Z', '#e8365d', 0);
      },
      -side * (0.1 + open * 0.6),
    ),
  );
}

function rosette(canvas: Canvas, colour: string): void {
  for (const angle of [-2.7, -0.45, 2.9, 0.25, 2.1, 1]) leaf(canvas, 0, 8, 20, angle, colour);
}

export function flytrap(canvas: Canvas, beat: number, isWinding: boolean, angle: number): void {
  rosette(canvas, '#22703a');
  stem(canvas, 'M0 8q-7-8 0-16', '#3fae4c', 4);
  at(canvas, 0, -9, () => jaws(canvas, isWinding ? 1 : 0.35 + 0.2 * Math.sin(beat / 9)), angle);
}

export function nightshade(canvas: Canvas, beat: number): void {
  rosette(canvas, '#3d2a66');
  const sway = Math.sin(beat / 16) * 2;
  bothSides((side) => {
    stem(canvas, `M0 6q${side * 10} -26 ${side * 16} -14`, '#4d7a4a', 1.5);
    oval(canvas, side * 17, -4, 5, 5, '#1d1030');
    oval(canvas, side * 17 - 1.5, -5.5, 1.4, 1.4, '#fff', 0);
  });
  stem(canvas, `M0 8L${sway} -12`, '#4d7a4a', 3);
  at(canvas, sway, -15, () => {
    star(canvas, 5, 16, 8.5, '#b04de0');
    oval(canvas, 0, 0, 5.5, 5.5, GOLD, 1);
    oval(canvas, 0, 0, 1.6, 4, INK, 0);
  });
}

export function puffball(canvas: Canvas): void {
  slab(canvas, -8, -2, 16, 17, CREAM, 6);
  shape(canvas, 'M-17 0Q-18-21 0-21T17 0Q0 5-17 0Z', '#d8467e');
  for (const [x, y, size] of [
    [-9, -7, 3],
    [1, -14, 3.5],
    [9, -5, 2.6],
  ] as const)
    oval(canvas, x, y, size, size * 0.8, '#ffe9f1', 0);
  stroke(canvas, 'M-5 6l3 2M5 6l-3 2', INK, 1.8);
}

export function molehill(canvas: Canvas, beat: number): void {
  shape(canvas, 'M-19 11Q-10-7 0-6T19 11Q0 17-19 11Z', '#7a5534');
  around(4, (angle) =>
    oval(canvas, Math.cos(angle + beat / 6) * 10, 4 + Math.sin(angle + beat / 4) * 4, 2.2, 2, '#a67c50', 0),
  );
}

export function mole(canvas: Canvas): void {
  shape(canvas, 'M-13 10V-5Q-13-20 0-20T13-5V10Z', '#574a55');
  shape(canvas, 'M-20 12Q0 2 20 12Q0 19-20 12Z', '#7a5534');
  bothSides((side) => at(canvas, side * 13, 4, () => star(canvas, 5, 7.5, 4, '#f5b5b0', 1)));
  stroke(canvas, 'M-8-12l4 2M8-12l-4 2', CREAM, 1.8);
  slab(canvas, -2.5, -3, 5, 6, '#fff', 1, 1);
  oval(canvas, 0, -5, 5, 3.5, '#ff8f9c', 1);
}

export function snail(canvas: Canvas, beat: number, stage: string): void {
  const tail = -54 - Math.sin(beat / 10) * 4;
  shape(canvas, `M${tail} 30Q-30 8 16 8Q18-22 36-22T52 0Q52 34 20 34Z`, '#b9c26a', 2);
  stroke(canvas, 'M-36 28H26', '#8f9a48', 3);
  for (const [x, lean] of [
    [31, -3],
    [43, 8],
  ] as const) {
    stem(canvas, `M${x} -18l${lean} -18`, '#b9c26a', 3);
    eye(canvas, x + lean, -39, 6.5, stage === 'cracked' ? '#d01818' : INK);
  }
  oval(canvas, 51, -39, 9, 9, 'rgba(255, 226, 120, 0.35)', 1.5);
  shape(canvas, 'M42-4q-9-6-16 2q8 7 16 0q8 7 17-2q-8-6-17 0Z', '#4a3020', 1);
  oval(canvas, -12, -6, 35, 34, stage === 'cracked' ? '#b5482c' : '#b5742f', 2);
  stroke(canvas, 'M-12-6a4 4 0 0 1 8 0a10 10 0 0 1-20 0a16 16 0 0 1 32 0a22 22 0 0 1-44 0q0-18 14-25', '#5e3418', 3.5);
  if (stage === 'cracked') stroke(canvas, 'M2-36l-8 13l9 6l-9 13M-44 6l12-1l2 10l10 3', '#ffe08a', 2.5);
  else
    at(
      canvas,
      -14,
      -38,
      () => {
        slab(canvas, -11, -22, 22, 22, '#2b2733', 2);
        slab(canvas, -11, -8, 22, 5, '#d0344a', 0, 0);
        slab(canvas, -18, -2, 36, 5, '#2b2733', 2);
      },
      -0.15,
    );
}

export function mandrake(canvas: Canvas, beat: number, stage: string, isShrieking: boolean): void {
  const sway = Math.sin(beat / 14);
  if (stage !== 'uprooted') oval(canvas, 0, 32, 50, 16, '#4a3626');
  bothSides((side) => {
    stem(
      canvas,
      `M${side * 28} 0q${side * 24} ${-4 + sway * 6} ${side * 28} -26m${-side * 8} 17l${side * 16} 0`,
      '#c9a374',
      6,
    );
    if (stage === 'uprooted')
      stem(canvas, `M${side * 12} 28q${side * 14} 8 ${side * 10} 22l${side * 12} 2`, '#c9a374', 8);
  });
  for (const angle of [-2.7, -0.45, -2.2, -0.95, -1.57]) {
    leaf(canvas, 0, -30, 50, angle + sway * 0.07, stage === 'uprooted' ? '#b8453a' : '#3f9e58', 1.8);
    if (stage === 'blooming') flower(canvas, Math.cos(angle) * 42, -30 + Math.sin(angle) * 42, 11, '#ff7ec2');
  }
  shape(canvas, 'M0-38Q38-38 37-4Q35 26 12 38H-12Q-35 26-37-4Q-38-38 0-38Z', '#dcb887', 2);
  stroke(canvas, 'M-34 4h10M24 10h8M-14-29q14-5 28 0M-24 22h7', '#a07c4e', 2);
  bothSides((side) => {
    shape(
      canvas,
      `M${side * 5} -8l${side * 20} -11q0 16 ${-side * 20} 11Z`,
      stage === 'uprooted' ? '#ff4a2e' : '#ffe45c',
    );
    oval(canvas, side * 15, -10, 2.2, 2.2, INK, 0);
  });
  oval(canvas, 0, 15, 13, isShrieking ? 14 : 5, '#3a1218');
}
