import type { Random } from 'retick';
import { openMenu, runMenu } from 'retick/kit';
import { PLAYER, STAT_NAMES, STATS } from './data/player.ts';
import { SPELL_NAMES, SPELL_RULES } from './data/spells.ts';
import { healPlayer } from './player.ts';
import { report } from './signals.ts';
import type { Choice, Context, Player, World } from './world.ts';

const ODDS = { newSpell: 4, doublesByLevel: 25, spellLevel: 3, stat: 1.6 };

/** The XP needed to go from this level to the next. */
export function xpToLeave(level: number): number {
  return 5 + 3 * level;
}

export function levelUp(world: World, context: Context): void {
  const { player } = world;
  if (player.xp < xpToLeave(player.level)) return;
  player.xp -= xpToLeave(player.level);
  player.level += 1;
  const choices = drawChoices(player, context.random);
  // A mage with every upgrade still gains levels very often, so these open no menu and emit no event.
  if (choices.length === 0) return;
  world.menu = openMenu(choices);
  report(world, context, 'level_up', { level: player.level });
  context.machines.send('scene', 'LEVEL_UP');
  if (world.autoplayMenus) chooseUpgrade(world, context);
}

export function chooseUpgrade(world: World, context: Context): void {
  const choice = runMenu(world.menu, context.pressed[0], world.autoplayMenus);
  if (!choice) return;
  learn(world, choice);
  report(world, context, 'upgrade_chosen', { ...choice });
  world.menu = openMenu([]);
  context.machines.send('scene', 'CHOOSE');
}

function learn(world: World, choice: Choice): void {
  const { spells, stats } = world.player;
  if ('stat' in choice) {
    stats[choice.stat] = choice.level;
    if (choice.stat === 'vitality') healPlayer(world, STATS.vitality.perLevel);
    return;
  }
  const known = spells.find(({ name }) => name === choice.spell);
  if (known) known.level = choice.level;
  else spells.push({ name: choice.spell, level: 1, readyAt: world.playTicks });
}

function drawChoices(player: Player, random: Random): Choice[] {
  const pool = openChoices(player);
  const drawn: Choice[] = [];
  while (drawn.length < PLAYER.choices && pool.length > 0) {
    drawn.push(...pool.splice(random.weighted(pool.map((choice) => oddsOf(choice, player))), 1));
  }
  return drawn;
}

/** New spells grow rarer with each one known, so that a build takes shape over the first phases. */
function oddsOf(choice: Choice, { spells, level }: Player): number {
  if ('stat' in choice) return ODDS.stat;
  return choice.level === 1
    ? (ODDS.newSpell * (1 + level / ODDS.doublesByLevel)) / (spells.length * spells.length * spells.length)
    : ODDS.spellLevel;
}

function openChoices({ spells, stats }: Player): Choice[] {
  const choices: Choice[] = [];
  for (const spell of SPELL_NAMES) {
    const level = spells.find(({ name }) => name === spell)?.level ?? 0;
    const isOpen = level === 0 ? spells.length < SPELL_RULES.maxSpells : level < SPELL_RULES.maxLevels;
    if (isOpen) choices.push({ spell, level: level + 1 });
  }
  for (const stat of STAT_NAMES)
    if (stats[stat] < STATS[stat].maxLevels) choices.push({ stat, level: stats[stat] + 1 });
  return choices;
}
