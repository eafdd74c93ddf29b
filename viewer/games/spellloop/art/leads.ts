import { body, both, eyes, type Figure, INK, line, mark, oval } from './layers.ts';

export const MAGE: Figure = [
  line('#c08a4e', 1.7, 'M10 13V-7'),
  body('#9ff0ff', 'M10 -14L12.8 -9.5L10 -5.5L7.2 -9.5Z'),
  body('#3d7bff', 'M-4 -2H5L8 12Q0 14.5 -9 12Z'),
  mark('#ffd25e', 'M-5.6 3.5H6.2L6.6 5.5H-6.3Z'),
  body('#ffd9b3', oval(0.6, -3.5, 4.8, 4.2) + oval(9.5, 2, 1.7)),
  eyes(INK, -3, 1.8, 0.85, 1.8),
  body('#3d7bff', 'M-10 -5L-5 -8L-3 -14L-8 -16Q1 -19 3 -13L5 -8L9 -6Q0 -4 -10 -5Z'),
  mark('#ffd25e', 'M-5 -7.5L-4.3 -9.6H4.4L5.2 -7.5Z'),
];

export const BOSSES = {
  el_conjurador_primigenio: [
    line('#cfc5a8', 1.2, 'M14 14V-9'),
    body('#8dff9a', oval(14, -11, 2.6)),
    body('#33204f', 'M0 -4L-11 -12L-8 -2H8L11 -12Z'),
    body('#5a3391', 'M-6 -4H6L14 1L9 5L10 14L6 12L3 15L0 12L-3 15L-6 12L-10 14L-9 5L-14 1Z'),
    mark('#2a1746', 'M-2.5 -3H2.5L3.5 13L0 12L-3.5 13Z'),
    line('#8dff9a', 0.7, `${oval(0, 3, 2)}M0 0V9M-2 7H2`),
    body('#ece6d2', 'M-4.6 -8C-4.6 -14 4.6 -14 4.6 -8Q4.6 -5.5 2.6 -5V-2.8H-2.6V-5Q-4.6 -5.5 -4.6 -8Z'),
    body('#e8c35a', 'M-4.6 -11L-6 -16.5L-2.5 -14L0 -18L2.5 -14L6 -16.5L4.6 -11Z'),
    eyes(INK, -8, 2, 1.5, 0),
    eyes('#8dff9a', -8, 2, 0.7, 0),
  ],
  el_corazon_del_vacio: [
    {
      ...both(line('#7a2fd0', 1.6, 'M8 -6Q13 -16 17 -11M10 0Q17 -5 17.5 3M6 6Q15 6 13 14M2 9Q7 13 4 17')),
      flaps: true,
    },
    body('#b0248f', 'M0 13C-17 2 -12 -12 -5 -11Q-1.5 -10.5 0 -7Q1.5 -10.5 5 -11C12 -12 17 2 0 13Z'),
    both(line('#ff7ad9', 0.6, 'M5 -3L7 -7L6 -9M6 1L10 -2M3 4L4 7')),
    body('#14061f', 'M-7.5 0Q0 -7.5 7.5 0Q0 7.5 -7.5 0Z'),
    mark('#f0c8ff', oval(0, 0, 3.1)),
    mark(INK, oval(0, 0, 0.9, 2.8)),
  ],
  el_guardian_de_runas: [
    body('#56627a', 'M-4 9H4L0 15Z'),
    both(body('#6b7891', 'M9 -7L14 -5V1L10 2ZM10.5 4.5H14L13 9H11Z')),
    body('#8b99b3', 'M-6 -12L0 -16L6 -12L7.5 3L4 7.5H-4L-7.5 3Z'),
    mark('#707e99', 'M0 -16L6 -12L7.5 3L4 7.5H0Z'),
    body('#10233a', 'M-4.5 -10H4.5V-6.5H-4.5Z'),
    mark('#5cf2ff', oval(0, -8.2, 2.6, 1.1)),
    line('#5cf2ff', 0.8, 'M0 -4L3.2 0L0 4L-3.2 0ZM0 -4V6'),
    both(line('#5cf2ff', 0.6, 'M11 -4L12.6 -2.5L11 -1')),
  ],
  minotauro_de_fuego: [
    line('#5a3a22', 1.3, 'M14 12V-8'),
    body('#c9ced9', 'M14 -7Q17 -7 18 -10Q20 -4 18 1Q17 -2 14 -2Z'),
    both(body('#4a1f16', 'M1.5 7H6.5L7.5 14H2Z')),
    both(body('#a5402a', 'M7 -6Q14 -6 14.5 6H10L8 1Z')),
    body('#b84c30', 'M-9 -6H9L6 8H-6Z'),
    body('#2f1a17', 'M-6.3 5H6.3L3 11H-3Z'),
    body('#ff9a2e', 'M-6 -7L-5 -14L-2.5 -12L0 -18L2.5 -12L5 -14L6 -7Z'),
    both(body('#f5ead0', 'M4 -10Q10 -10 10.5 -17Q14 -7 4 -6.5Z')),
    body('#73291b', 'M-5 -10.5H5L4 -1H-4Z'),
    body('#d98a6a', oval(0, -2, 3.6, 2.3)),
    both(mark('#ffef7a', 'M0.9 -6L4 -8.2L3.5 -5.5Z')),
    line('#ffd25e', 0.7, oval(0, 0.6, 1.6)),
  ],
} satisfies Record<string, Figure>;
