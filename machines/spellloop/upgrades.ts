import type { Random } from 'retick';
import { openMenu } from 'retick/kit';
import { MODES } from './data/modes.ts';
import { PLAYER, STAT_NAMES, STATS } from './data/player.ts';
import { EVOLVES_AT, PARTNERS, SPELL_NAMES, SPELL_RULES } from './data/spells.ts';
import { healPlayer } from './player.ts';
import { announce, report } from './signals.ts';
import type { Context, Player, Upgrade, World } from './world.ts';

const ODDS = { newSpell: 4, doublesByLevel: 25, spellLevel: 3, stat: 1.6 };

/** The XP needed to go from the mage's level to the next. */
export function xpToLevelUp({ player: { level }, mode }: World): number {
  return 5 + 3 * level + Math.floor(MODES[mode].xpSteepness * level * level);
}

export function levelUp(world: World, context: Context): void {
  const { player } = world;
  const cost = xpToLevelUp(world);
  if (player.xp < cost) return;
  player.xp -= cost;
  player.level += 1;
  const choices = drawUpgrades(world, context.random);
  // A mage with every upgrade still gains levels very often, so these open no menu and emit no event.
  if (choices.length === 0) return;
  world.menu = openMenu(choices);
  report(world, context, 'level_up', { level: player.level });
  context.machines.send('scene', 'LEVEL_UP');
}

export function learn(world: World, context: Context, upgrade: Upgrade): void {
  const { spells, stats } = world.player;
  if ('evolution' in upgrade) {
    const spell = upgrade.evolution;
    spells.find(({ name }) => name === spell)!.isEvolved = true;
    announce(world, context, 'spell_evolved', spell, { spell });
    return;
  }
  report(world, context, 'upgrade_chosen', { ...upgrade });
  const { level } = upgrade;
  if ('stat' in upgrade) {
    const gained = level - stats[upgrade.stat];
    stats[upgrade.stat] = level;
    if (upgrade.stat === 'vitality') healPlayer(world, STATS.vitality.perLevel * gained);
    return;
  }
  const known = spells.find(({ name }) => name === upgrade.spell);
  if (known) known.level = level;
  else spells.push({ name: upgrade.spell, level, isEvolved: false, readyAt: world.playTicks });
}

/** An evolution that has been earned is always on offer, and comes first. */
function drawUpgrades(world: World, random: Random): Upgrade[] {
  const { player } = world;
  const drawn: Upgrade[] = player.spells
    .filter(
      ({ name, level, isEvolved }) =>
        !isEvolved && level >= EVOLVES_AT.spellLevel && player.stats[PARTNERS[name]] >= EVOLVES_AT.statLevel,
    )
    .slice(0, PLAYER.choices)
    .map(({ name }) => ({ evolution: name }));
  const pool = openUpgrades(world);
  while (drawn.length < PLAYER.choices && pool.length > 0) {
    drawn.push(...pool.splice(random.weighted(pool.map((upgrade) => oddsOf(upgrade, player))), 1));
  }
  return drawn;
}

/** New spells grow rarer with each one known, so that a build takes shape over the first phases. */
function oddsOf(upgrade: Upgrade, { spells, level }: Player): number {
  if (!('spell' in upgrade)) return ODDS.stat;
  if (spells.some(({ name }) => name === upgrade.spell)) return ODDS.spellLevel;
  return (ODDS.newSpell * (1 + level / ODDS.doublesByLevel)) / (spells.length * spells.length * spells.length);
}

function openUpgrades({ player: { spells, stats }, mode }: World): Upgrade[] {
  const raised = (level: number, most: number): number => Math.min(most, level + MODES[mode].levelsPerCard);
  const upgrades: Upgrade[] = [];
  for (const spell of SPELL_NAMES) {
    const level = spells.find(({ name }) => name === spell)?.level ?? 0;
    const isOpen = level === 0 ? spells.length < SPELL_RULES.maxSpells : level < SPELL_RULES.maxLevels;
    if (isOpen) upgrades.push({ spell, level: raised(level, SPELL_RULES.maxLevels) });
  }
  for (const stat of STAT_NAMES) {
    const { maxLevels } = STATS[stat];
    if (stats[stat] < maxLevels) upgrades.push({ stat, level: raised(stats[stat], maxLevels) });
  }
  return upgrades;
}
