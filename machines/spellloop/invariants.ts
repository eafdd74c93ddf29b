import type { MachineReader } from 'retick';
import { fighters } from './bosses/fights.ts';
import { PICKUPS, PLAYER } from './data/player.ts';
import { MAX_ORDINARY_ENEMIES, PHASE_LIST } from './data/schedule.ts';
import { SPELL_RULES } from './data/spells.ts';
import { currentPhase } from './director/phases.ts';
import { fullHpOf } from './enemies/figures.ts';
import { countOrdinary } from './enemies/spawn.ts';
import { fullHp } from './player.ts';
import { minutes } from './time.ts';
import type { Charts, World } from './world.ts';

export const invariants: Record<string, (world: World, machines: MachineReader<Charts>) => boolean> = {
  'ordinary enemies number at most 200': ({ enemies }) => countOrdinary(enemies) <= MAX_ORDINARY_ENEMIES,
  'enemies are alive, and at most at full HP': ({ enemies }) =>
    enemies.every((enemy) => enemy.hp > 0 && enemy.hp <= fullHpOf(enemy)),
  'enemy ids rise along the list': ({ enemies }) =>
    enemies.every(({ id }, index) => index === 0 || id > enemies[index - 1]!.id),
  'each boss has one fight': (world, machines) => {
    const fights = fighters(world, machines);
    const bosses = world.enemies.filter(({ rank }) => rank === 'boss');
    return fights.length === bosses.length && fights.every(({ boss }) => boss?.rank === 'boss');
  },
  'the phase follows the clock': ({ clockTicks }, machines) =>
    currentPhase(machines) === PHASE_LIST.findLast(({ startMinute }) => minutes(startMinute) <= clockTicks),
  'the director knows whether its elite lives': ({ enemies, agenda }, machines) =>
    enemies.some(({ id }) => id === agenda.eliteId) ===
    (machines.matches('director', 'elite.roaming') || machines.matches('director', 'elite.waiting')),
  'the game is over when the mage has no HP': ({ player }, machines) =>
    player.hp >= 0 && player.hp <= fullHp(player) && (player.hp === 0) === machines.matches('scene', 'gameOver'),
  'at most six spells of at most eight levels': ({ player: { spells } }) =>
    spells.length <= SPELL_RULES.maxSpells && spells.every(({ level }) => level >= 1 && level <= SPELL_RULES.maxLevels),
  'choices are on offer only at a level-up': ({ menu }, machines) =>
    menu.choices.length <= PLAYER.choices && menu.choices.length > 0 === machines.matches('scene', 'levelUp'),
  'pickups are bounded': ({ pickups }) => pickups.length <= PICKUPS.max,
};
