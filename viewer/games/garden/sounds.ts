import type { Tone, View } from 'retick/view';

const tune = (hertz: readonly number[], seconds: number, wave: Tone['wave'] = 'triangle'): Tone[] =>
  hertz.map((pitch, index) => ({
    wave,
    hertz: pitch,
    seconds: seconds * 1.6,
    delaySeconds: index * seconds,
    volume: 0.3,
  }));

const slide = (wave: Tone['wave'], hertz: number, toHertz: number, seconds: number, volume: number): Tone[] => [
  { wave, hertz, toHertz, seconds, volume },
];

const WEAPON_SOUNDS: Readonly<Record<string, Tone[]>> = {
  machete: slide('noise', 3200, 900, 0.07, 0.16),
  spinningBlade: slide('noise', 700, 2600, 0.3, 0.16),
  shootingOrbital: slide('sine', 620, 320, 0.05, 0.12),
  rippingArm: slide('sawtooth', 130, 260, 0.12, 0.08),
  homingArm: slide('sine', 700, 1250, 0.1, 0.08),
  lightningRod: [...slide('noise', 5000, 300, 0.18, 0.2), ...slide('sawtooth', 110, 50, 0.15, 0.1)],
  stormScythe: [...slide('noise', 3200, 900, 0.07, 0.16), ...slide('sawtooth', 220, 70, 0.12, 0.08)],
  thornWheel: slide('noise', 1200, 4200, 0.14, 0.14),
  sporeMortar: slide('sine', 160, 420, 0.14, 0.16),
  seekerLeaf: slide('sawtooth', 500, 900, 0.14, 0.05),
  bindweed: slide('triangle', 300, 90, 0.22, 0.18),
  poisonCloud: slide('noise', 1500, 600, 0.35, 0.08),
};

export const sounds: View['sounds'] = {
  weapon_fired: (event) => WEAPON_SOUNDS[String(event.weapon)],
  pest_killed: (event) => slide('triangle', 380 + (event.tick % 5) * 40, 110, 0.1, 0.25),
  dashed: slide('noise', 500, 3000, 0.16, 0.2),
  player_hurt: [...slide('square', 260, 70, 0.25, 0.3), ...slide('noise', 900, 200, 0.15, 0.3)],
  shield_broke: slide('sine', 1500, 400, 0.3, 0.3),
  berry_eaten: tune([660, 990], 0.06, 'sine'),
  level_started: tune([392, 494, 587, 784], 0.11),
  room_locked: [...slide('square', 120, 55, 0.22, 0.25), ...slide('noise', 600, 150, 0.25, 0.2)],
  wave_started: (event) => (event.wave === 1 ? undefined : tune([220, 262], 0.1, 'square')),
  room_cleared: tune([523, 659, 784], 0.08),
  treasure_offered: tune([784, 988, 1175, 1568], 0.06, 'sine'),
  chest_opened: slide('triangle', 440, 1320, 0.25, 0.3),
  mutations_offered: tune([440, 587, 880], 0.06, 'sine'),
  mutation_chosen: slide('triangle', 330, 990, 0.2, 0.3),
  totem_found: tune([294, 440, 349, 587], 0.16, 'sine'),
  genes_spliced: tune([349, 523, 440, 659, 587, 880], 0.07, 'sine'),
  genes_crossed: tune([349, 587, 440, 659, 523, 880], 0.07, 'sine'),
  player_fell: tune([392, 294, 196], 0.12),
  player_revived: tune([262, 392, 523, 784], 0.07),
  totem_declined: tune([330, 247], 0.1, 'sine'),
  boss_spawned: tune([110, 104, 98, 73], 0.22, 'sawtooth'),
  boss_stage_started: slide('sawtooth', 70, 190, 0.5, 0.25),
  boss_warned: slide('square', 440, 660, 0.12, 0.12),
  boss_crashed: [...slide('sine', 110, 35, 0.35, 0.5), ...slide('noise', 400, 80, 0.3, 0.3)],
  boss_defeated: tune([262, 330, 392, 523, 659, 784], 0.1),
  level_cleared: tune([523, 659, 784, 1047], 0.12),
  player_died: tune([392, 330, 262, 196, 131], 0.17),
  victory: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.14),
};
