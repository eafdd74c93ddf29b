import type { BossName } from '../../../machines/spellloop/data/enemies.ts';
import { PHASES, type PhaseName, type SpecialName, type WaveName } from '../../../machines/spellloop/data/schedule.ts';
import { NOTICE_TICKS } from '../../../machines/spellloop/signals.ts';
import type { Notice } from '../../../machines/spellloop/world.ts';
import { drawText } from '../shared/index.ts';
import { INK } from './art/layers.ts';
import { type Camera, WIDTH } from './camera.ts';
import { BOSS_WORDS, nameOf, SPECIAL_WORDS } from './words.ts';

const WAVE_WORDS: Readonly<Record<WaveName, string>> = {
  normal: 'A wave approaches',
  swarm: 'A swarm gathers',
  heavy: 'Heavy footsteps',
  mixed: 'A mixed host approaches',
  ambush: 'Ambush: they come from all sides',
};

const FADE_TICKS = 20;

function lineFor({ type, subject }: Notice): { text: string; size: number; colour: string } {
  const boss = BOSS_WORDS[subject as BossName];
  switch (type) {
    case 'phase_changed':
      return subject === 'infinite'
        ? { text: 'Twenty minutes. Now the night never ends', size: 22, colour: '#d0a8ff' }
        : { text: PHASES[subject as PhaseName].name, size: 24, colour: '#9fdcff' };
    case 'wave_started':
      return { text: WAVE_WORDS[subject as WaveName], size: 13, colour: '#e4e6f5' };
    case 'elite_spawned':
      return { text: `Elite: ${nameOf(subject)}`, size: 15, colour: '#ffd24a' };
    case 'special_event_started':
      return {
        text: SPECIAL_WORDS[subject as SpecialName],
        size: 26,
        colour: subject === 'breather' ? '#6be89a' : '#ff9a4d',
      };
    case 'boss_incoming':
      return { text: `${boss.name} approaches`, size: 22, colour: '#ff6b7a' };
    case 'boss_spawned':
      return { text: boss.hint, size: 15, colour: boss.colour };
    case 'boss_stage_changed':
      return {
        text: `${boss.name} ${subject === 'minotauro_de_fuego' ? 'is enraged' : 'grows fiercer'}`,
        size: 15,
        colour: boss.colour,
      };
    default:
      return { text: `${boss.name} is defeated`, size: 22, colour: '#ffd24a' };
  }
}

export function drawNotices({ canvas, world, now }: Camera): void {
  let top = 72;
  for (const notice of world.notices) {
    const age = now - notice.shownAt;
    if (age >= NOTICE_TICKS) continue;
    const { text, size, colour } = lineFor(notice);
    canvas.globalAlpha = Math.min(1, (age + 6) / FADE_TICKS, (NOTICE_TICKS - age) / FADE_TICKS);
    drawText(canvas, text, WIDTH / 2, top + size / 2, { size, colour, outline: INK });
    top += size + 9;
  }
  canvas.globalAlpha = 1;
}
