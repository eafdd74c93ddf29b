import type { BossName } from '../../../machines/spellloop/data/enemies.ts';
import { MODES } from '../../../machines/spellloop/data/modes.ts';
import type { PhaseName, SpecialName, WaveName } from '../../../machines/spellloop/data/schedule.ts';
import type { SpellName } from '../../../machines/spellloop/data/spells.ts';
import { NOTICE_TICKS } from '../../../machines/spellloop/signals.ts';
import type { Notice, World } from '../../../machines/spellloop/world.ts';
import { INK } from './art/layers.ts';
import { type Camera, HEIGHT, hidesBoss } from './camera.ts';
import { hudBottom } from './hud.ts';
import { GOLD, MIDDLE, write } from './lettering.ts';
import { BOSS_WORDS, nameOf, SPECIAL_WORDS, SPELL_WORDS } from './words.ts';

const WAVE_WORDS: Readonly<Record<WaveName, string>> = {
  normal: 'A wave approaches',
  swarm: 'A swarm gathers',
  heavy: 'Heavy footsteps',
  mixed: 'A mixed host approaches',
  ambush: 'Ambush: they come from all sides',
};

const FADE_TICKS = 20;
const LINE_GAP = 7;
/** As a share of the text's size. An estimate, so that a banner's place does not depend on the font. */
const WIDEST_LETTER = 0.62;

function lineFor({ type, subject }: Notice, { mode }: World): { text: string; size: number; colour: string } {
  const boss = BOSS_WORDS[subject as BossName];
  switch (type) {
    case 'phase_changed':
      return subject === 'infinite' && mode === 'classic'
        ? { text: 'Twenty minutes. Now the night never ends', size: 22, colour: '#d0a8ff' }
        : { text: MODES[mode].phases[subject as PhaseName].name, size: 24, colour: '#9fdcff' };
    case 'spell_evolved':
      return {
        text: `Evolution: ${SPELL_WORDS[subject as SpellName].evolved}`,
        size: 20,
        colour: GOLD,
      };
    case 'wave_started':
      return { text: WAVE_WORDS[subject as WaveName], size: 13, colour: '#e4e6f5' };
    case 'elite_spawned':
      return { text: `Elite: ${nameOf(subject)}`, size: 15, colour: GOLD };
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
      return { text: `${boss.name} is defeated`, size: 22, colour: GOLD };
  }
}

/** Under the HUD, or above the bosses' bars while a boss is up there. With a boss in both places they are left out. */
export function drawNotices(camera: Camera): void {
  const { canvas, world, now, leastText, isSmall } = camera;
  const shown = world.notices.filter(({ shownAt }) => now - shownAt < NOTICE_TICKS).slice(isSmall ? -2 : 0);
  const lines = shown.map((notice) => {
    const line = lineFor(notice, world);
    return { ...line, size: Math.max(line.size, leastText), age: now - notice.shownAt };
  });
  const height = lines.reduce((sum, { size }) => sum + size + LINE_GAP, 0);
  const width = Math.max(0, ...lines.map(({ text, size }) => text.length * size * WIDEST_LETTER));
  let top = [hudBottom(camera) + 8, HEIGHT - hudBottom(camera) + 12 - height].find(
    (y) => !hidesBoss(camera, { x: MIDDLE - width / 2, y, width, height }),
  );
  if (top === undefined) return;
  for (const { text, size, colour, age } of lines) {
    canvas.globalAlpha = Math.min(1, (age + 6) / FADE_TICKS, (NOTICE_TICKS - age) / FADE_TICKS);
    write(camera, text, MIDDLE, top + size / 2, { size, colour, outline: INK });
    top += size + LINE_GAP;
  }
  canvas.globalAlpha = 1;
}
