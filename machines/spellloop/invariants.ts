import type { MachineReader } from 'retick';
import { fighters } from './bosses/fights.ts';
import { PICKUPS, PLAYER } from './data/player.ts';
import { MAX_ORDINARY_ENEMIES } from './data/schedule.ts';
import { SPELL_RULES } from './data/spells.ts';
import { isEliteAlive } from './director/elites.ts';
import { currentPhase, phaseStarts } from './director/phases.ts';
import { fullHpOf } from './enemies/figures.ts';
import { countOrdinary } from './enemies/spawn.ts';
import { fullHp } from './player.ts';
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
  'the phase follows the clock': (world, machines) =>
    currentPhase(world, machines).number === phaseStarts(world).filter((start) => start <= world.clockTicks).length,
  'an elite waits only for a living one': (world, machines) =>
    !machines.matches('director', 'elite.waiting') || isEliteAlive(world),
  'the game is over when the mage has no HP, and otherwise only after a win': ({ player, hasWon }, machines) =>
    player.hp >= 0 &&
    player.hp <= fullHp(player) &&
    (machines.matches('scene', 'gameOver') ? player.hp === 0 || hasWon : player.hp > 0),
  'at most six spells of at most eight levels': ({ player: { spells } }) =>
    spells.length <= SPELL_RULES.maxSpells && spells.every(({ level }) => level >= 1 && level <= SPELL_RULES.maxLevels),
  'choices are on offer only in a menu': ({ menu }, machines) =>
    menu.choices.length <= PLAYER.choices &&
    menu.choices.length > 0 === ['title', 'levelUp', 'victory'].includes(machines.value('scene')!),
  'pickups are bounded': ({ pickups }) => pickups.length <= PICKUPS.max,
};
