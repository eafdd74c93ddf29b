import { body, both, eyes, type Figure, INK, line, mark, oval, wings } from './layers.ts';

const BONE = '#ece6d2';

/** Tiers 1 and 2. */
export const LESSER = {
  esqueleto_aprendiz: [
    both(line(BONE, 2, 'M0 6L3.5 9V14M0 0L6 2L8 6')),
    line(BONE, 1.8, 'M0 -2V7M-3.5 1.5H3.5M-3 4.5H3'),
    line('#a8743f', 1.8, 'M8 8L12 -6'),
    body(BONE, 'M-7 -9C-7 -18 7 -18 7 -9Q7 -5 4 -4.5V-2H-4V-4.5Q-7 -5 -7 -9Z'),
    eyes(INK, -9, 3, 2.1),
    line(INK, 0.7, 'M-1 -4.5V-2M1.6 -4.5V-2'),
  ],
  duende_sombrio: [
    both(body('#3f7f45', 'M1 8H5V13H8V14H1Z')),
    body('#5a4434', 'M-5 0H5L7 10H-7Z'),
    both(body('#6fc35c', 'M5 -8L17 -13L13 -4L6 -1Z')),
    body('#6fc35c', oval(0, -4, 8, 7)),
    both(mark('#ffe85a', 'M1.5 -4L6 -7L5.5 -3Z')),
    line(INK, 1, 'M-4 -0.5Q0 2.5 4 -0.5'),
    body('#cfd6e4', 'M8 6L15 1L10 8Z'),
  ],
  slime_arcano: [
    body('#b06cf0', 'M-12 6C-13 -2 -6 -6 -2 -9Q0 -13 2 -9C7 -6 13 -2 12 6Q11 10 0 10T-12 6Z'),
    mark('#8a48d0', 'M-12 5Q0 9 12 5Q11 10 0 10T-12 5Z'),
    mark('#ecd6ff', oval(-5, -2.5, 2.2, 1.4)),
    eyes(INK, 1.5, 3.4, 1.5, 2),
  ],
  murcielago_etereo: [
    wings('#7f8cf0', 'M3 -2Q10 -13 19 -6Q15 -4 15 2Q11 -1 9 5Q6 2 3 5Z'),
    body('#aab4ff', 'M-5 0L-5 -10L-1.5 -5H1.5L5 -10L5 0Q5 7 0 8Q-5 7 -5 0Z'),
    eyes('#c0143c', -1, 2.1, 1.2, 0),
    both(mark('#fff', 'M0.8 2.5H2.6L1.7 5.5Z')),
  ],
  arana_venenosa: [
    { ...both(line('#a5c46a', 1.6, 'M3 0L10 -9L15 -5M4 2L12 -3L17 2M4 4L12 3L15 10M3 6L8 8L9 14')), flaps: true },
    body('#46552e', oval(0, -3, 7, 8)),
    mark('#b6ff3c', 'M-3 -8H3L0 -4L3 0H-3L0 -4Z'),
    body('#6b8040', oval(0, 6, 4.6, 4)),
    eyes('#ff4d4d', 6.5, 1.8, 1.1, 0),
  ],
  hongo_errante: [
    body('#f0dfbd', 'M-5 -2H5L7 12H2L0 10L-2 12H-7Z'),
    body('#e5533f', 'M-13 0C-13 -17 13 -17 13 0Q0 3 -13 0Z'),
    mark('#fff4e0', oval(-6, -4, 2.2) + oval(1, -9, 2) + oval(7, -3.5, 1.8)),
    eyes(INK, 5, 2.2, 1),
  ],
  guerrero_espectral: [
    body('#6fcfc2', 'M-6 -3H6L7 13L3 10L0 14L-3 10L-8 14Z'),
    body('#e6fbff', 'M-11 4L-12.5 -13L-10.5 -17L-8.5 -13L-9 4Z'),
    line('#caa24a', 1.6, 'M-13.5 2H-6.5'),
    body('#a6e9df', 'M-5.5 -2V-9Q0 -16 5.5 -9V-2Z'),
    line(INK, 1.7, 'M-3 -7.5H4M0.6 -7.5V-3.5'),
    body('#3d7f8f', 'M3 -2H14V5Q13 10 8.5 12Q4 10 3 5Z'),
    line('#d8fff8', 1.2, 'M8.5 0V9M5.5 3.5H11.5'),
  ],
  lobo_de_cristal: [
    body('#e6fbff', 'M-8 -2L-6 -10L-3 -4L0 -12L3 -3Z'),
    body(
      '#7fc8f5',
      'M-10 0L-18 -7L-15 3L-11 4L-12 11H-8L-5 6H3L5 11H9L8 3L11 1L17 0L18 -3L12 -6L10 -12L7 -6L3 -4L-8 -3Z',
    ),
    mark('#4f98d6', 'M-11 4L-4 0L3 6H-5L-8 11H-12Z'),
    mark(INK, 'M10 -4.5L13 -3.5L10.5 -2.3Z'),
  ],
  golem_runico: [
    both(body('#77736e', 'M1 6H7V12H1Z')),
    both(body('#8a857e', 'M8 -7L13 -5L15 8H9Z')),
    body('#a29c92', 'M-9 -8H9L7 7H-7Z'),
    body('#b5afa4', 'M-4 -13H4L5 -6H-5Z'),
    eyes('#5cf2ff', -9.5, 2, 0.9),
    line('#5cf2ff', 1.2, 'M-2 -3V4M-2 -3L2.5 -1L-2 1L2.5 4'),
  ],
  hechicero_desgastado: [
    line('#8c6a44', 1.7, 'M10 13L11 -8'),
    body('#ff7ad9', oval(11, -10, 2.8)),
    body('#9a7a58', 'M-4 -4H5L8 13L4 11L1 13L-3 11L-9 13Z'),
    body('#d9c3a5', oval(1, -4, 4.2)),
    body('#dcdcdc', 'M-2 -2H5L1.5 7Z'),
    body('#7a5c3e', 'M-9 -5L-3 -8L-4 -13L-10 -14L-2 -17L4 -8L9 -6Z'),
    eyes(INK, -3.8, 1.7, 0.8, 1.6),
  ],
  sombra_flotante: [
    both(body('#4a3f75', 'M5 -2L15 -6L13 -2L16 0L12 1L13 4L5 4Z')),
    body('#5b4d92', 'M-8 -4C-8 -16 8 -16 8 -4C8 5 3 8 0 11Q-4 16 -11 14Q-4 10 -7 3Z'),
    both(mark('#fff', 'M1.2 -5L6 -8.5L5 -3Z')),
    mark(INK, oval(0, 1, 1.8, 2.8)),
  ],
  cuervo_de_ceniza: [
    wings('#6d6a78', 'M2 -2L9 -12L19 -13L15 -9L18 -7L13 -4L15 -1L4 5Z'),
    body('#55525f', 'M-2 6L-5 15L0 12L5 15L2 6Z'),
    body('#8b8896', oval(0, 0, 5, 8)),
    body('#ffab3d', 'M2 -6L11 -2.5L2 -1Z'),
    mark('#ff5c2e', oval(1, -4.5, 1.3)),
  ],
} satisfies Record<string, Figure>;
