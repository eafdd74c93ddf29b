import type { StatName } from '../../../../machines/spellloop/data/player.ts';
import type { SpellName } from '../../../../machines/spellloop/data/spells.ts';
import { body, both, type Figure, INK, line, mark, oval } from './layers.ts';

export const HEART = 'M0 12C-17 1 -11 -12 -4.5 -10Q-1.5 -9 0 -6Q1.5 -9 4.5 -10C11 -12 17 1 0 12Z';

/** Icons point to the right, because a shot is drawn as its spell's icon. */
export const ICONS: Readonly<Record<SpellName | StatName | 'night', Figure>> = {
  ice_wand: [body('#9fe6ff', 'M14 0L-2 -6L-13 0L-2 6Z'), mark('#fff', 'M14 0L-2 -6L-13 0Z')],
  fire_wand: [
    body('#ff7a2e', 'M5 -8A8 8 0 0 1 5 8L-11 7L-6 3.5L-15 0L-6 -3.5L-11 -7Z'),
    mark('#ffe27a', 'M5 -4.5A4.5 4.5 0 0 1 5 4.5L-5 0Z'),
  ],
  lightning: [body('#ffe95c', 'M4 -14L-8 2H-1L-4 14L8 -3H1Z')],
  arcane_orbs: [
    line('#8f7bff', 1.2, oval(0, 0, 9)),
    body('#b9a8ff', oval(0, -9, 4) + oval(8, 4.5, 4) + oval(-8, 4.5, 4)),
  ],
  shadow_dagger: [body('#6d5aa8', 'M-14 -1.7H-6V-6H-3.5V6H-6V1.7H-14Z'), body('#dcd6f5', 'M-3 -3H7L15 0L7 3H-3Z')],
  nature_staff: [
    body('#6fe06a', 'M14 0Q0 -13 -10 0Q0 13 14 0Z'),
    line('#1f7a3a', 1.3, 'M-14 0H8M-2 0L2 -3.5M-2 0L2 3.5'),
  ],
  wind_blades: [
    body('#c9fff0', 'M-4 -13Q20 0 -4 13Q7 0 -4 -13Z'),
    line('#7fd6c0', 1.4, 'M-12 -5H-3M-14 0H-2M-12 5H-3'),
  ],
  earth_spike: [both(body('#a97a48', 'M3 11L11 -4L13 11Z')), body('#d6a566', 'M-6 11L0 -14L6 11Z')],
  light_beam: [
    line('#ffd86b', 1.6, 'M-8 -8L8 8M8 -8L-8 8'),
    body('#fff6cf', 'M0 -14L3 -3L14 0L3 3L0 14L-3 3L-14 0L-3 -3Z'),
  ],
  void_pulse: [body('#4a2a8f', oval(0, 0, 12)), line('#b98cff', 1.8, 'M0 0Q4 -1 3 3T-4 3T-3 -6T8 -4T5 9')],
  night: [body('#c9d4ff', 'M3 -13A13 13 0 1 0 12 6A11 11 0 0 1 3 -13Z')],
  power: [
    body('#ff8a5c', 'M0 -14L4 -6L12 -9L8 -1L14 5L5 5L3 14L-2 7L-11 11L-7 2L-14 -4L-5 -5Z'),
    mark('#ffe9c2', oval(0, 0, 3.5)),
  ],
  haste: [
    body('#ffe9a8', 'M-8 -12H8Q8 -4 2 0Q8 4 8 12H-8Q-8 4 -2 0Q-8 -4 -8 -12Z'),
    mark('#d99a2b', 'M0 4L6 11H-6ZM-4 -6H4L0 -2Z'),
  ],
  area: [line('#8fd0ff', 1.8, oval(0, 0, 12) + oval(0, 0, 7)), body('#dff1ff', oval(0, 0, 2.6))],
  vitality: [body('#ff5c7a', HEART), mark('#ffc9d4', oval(-5.5, -4.5, 2))],
  recovery: [body('#6be89a', 'M-4 -12H4V-4H12V4H4V12H-4V4H-12V-4H-4Z')],
  armour: [body('#b8c4dc', 'M0 -13L11 -9V1Q10 9 0 14Q-10 9 -11 1V-9Z'), mark('#8391b0', 'M0 -13L11 -9V1Q10 9 0 14Z')],
  swiftness: [body('#7ff0d8', 'M-12 -10H-6L2 0L-6 10H-12L-4 0ZM-1 -10H5L13 0L5 10H-1L7 0Z')],
  magnet: [
    body('#ff6b6b', 'M-11 -11H-4V1A4 4 0 0 0 4 1V-11H11V1A11 11 0 0 1 -11 1Z'),
    both(mark('#eef2ff', 'M4 -11H11V-5H4Z')),
    both(line(INK, 0.8, 'M4 -5H11')),
  ],
};
