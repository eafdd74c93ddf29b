import { BOSS_NAMES } from '../../../machines/spellloop/data/enemies.ts';
import { scoreOf } from '../../../machines/spellloop/endings.ts';
import { TICKS_PER_SECOND } from '../../../machines/spellloop/time.ts';
import { clockText, drawBar, drawPanel } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { MAGE } from './art/leads.ts';
import type { Camera } from './camera.ts';
import { FIGURES } from './creatures.ts';
import { dim, GOLD, heading, hint, MUTED, write } from './lettering.ts';
import { stampFigure, stampGlow } from './sprites.ts';
import { countText, nameOf, SPELL_WORDS, spellTitle, weaponOf } from './words.ts';

const LEFT = { x: 24, y: 84, width: 350, height: 336 };
const RIGHT = { ...LEFT, x: 386, width: 444 };

export function drawEndCard(camera: Camera): void {
  const { canvas, world } = camera;
  const { hasWon, player, kills } = world;
  const time = clockText(world.clockTicks / TICKS_PER_SECOND);
  const isRush = world.mode === 'rush';
  const verdict = player.hp > 0 ? 'Dawn breaks' : hasWon ? 'A legend falls' : 'The night takes you';
  dim(camera, '#12061ad8');
  heading(camera, verdict, 44, 40, hasWon ? GOLD : '#ff6b7a');
  for (const box of [LEFT, RIGHT]) drawPanel(canvas, box, { fill: '#181a2be0', edge: '#ffffff28' });
  const middle = LEFT.x + LEFT.width / 2;
  write(camera, isRush ? countText(scoreOf(world)) : time, middle, 126, { size: 54 });
  write(camera, isRush ? `points in ${time}` : 'survived', middle, 166, { size: 14, weight: 400, colour: MUTED });
  drawFate(camera, middle);
  drawDamage(camera);
  const bosses = `${world.bossesDefeated} ${world.bossesDefeated === 1 ? 'boss' : 'bosses'}`;
  hint(camera, `Level ${player.level}  ·  ${countText(kills)} defeated  ·  ${bosses}`, 450);
}

/** The killer, or the mage who outlived them all. */
function drawFate(camera: Camera, middle: number): void {
  const { player, lastBlow, bossesDefeated } = camera.world;
  const blow = player.hp > 0 ? null : lastBlow;
  const maxWidth = LEFT.width - 20;
  stampGlow(camera, blow ? '#ff4d5e' : GOLD, middle, 258, 84, '70');
  stampFigure(camera, blow?.enemy ?? 'mage', blow ? FIGURES[blow.enemy] : MAGE, middle, 258, 3.4);
  const lead = blow ? `Slain by ${weaponOf(blow.by)} of` : `${Math.ceil(player.hp)} health left`;
  const name = blow ? nameOf(blow.enemy) : bossesDefeated >= BOSS_NAMES.length ? 'All four have fallen' : 'You lasted';
  write(camera, lead, middle, 352, { size: 14, weight: 400, colour: MUTED, maxWidth });
  write(camera, name, middle, 386, { size: 20, colour: blow ? '#ff9aa5' : GOLD, maxWidth });
}

function drawDamage(camera: Camera): void {
  const { player, damageBySpell } = camera.world;
  const [left, right] = [RIGHT.x + 62, RIGHT.x + RIGHT.width - 18];
  const spells = [...player.spells].sort((a, b) => damageBySpell[b.name] - damageBySpell[a.name]);
  const most = Math.max(1, ...Object.values(damageBySpell));
  write(camera, 'Damage by spell', RIGHT.x + 18, 108, { size: 14, colour: MUTED, align: 'left' });
  for (const [row, spell] of spells.entries()) {
    const { name, isEvolved } = spell;
    const y = 146 + row * 47;
    const bar = { x: left, y: y + 15, width: right - left, height: 6 };
    stampFigure(camera, name, ICONS[name], RIGHT.x + 34, y + 4, 1.1);
    write(camera, spellTitle(spell), left, y, { size: 16, align: 'left', colour: isEvolved ? GOLD : '#fff' });
    write(camera, countText(damageBySpell[name]), right, y, { size: 16, weight: 400, align: 'right' });
    drawBar(camera.canvas, bar, damageBySpell[name] / most, SPELL_WORDS[name].colour);
  }
}
