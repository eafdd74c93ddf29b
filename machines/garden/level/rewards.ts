import { isWithin, moveToward, removeWhere } from 'retick/kit';
import { maxHearts, xpNeeded } from '../data/gardener.ts';
import { SCORE } from '../data/levels.ts';
import { CENTRE } from '../data/room.ts';
import { addEffect } from '../effects.ts';
import { heal } from '../player.ts';
import { type Context, currentRoom, type World } from '../world.ts';

const CHEST_HEARTS = 3;
const BOSS_HEARTS = 3;
const BERRY_REACH = 22;
const BERRY_PULL = 70;

export function clearRoom(world: World, { emit }: Context): void {
  const { kind } = currentRoom(world);
  for (const dangers of [world.pests, world.shots, world.hazards, world.saws]) dangers.length = 0;
  world.lockChangedAt = world.clock;
  world.roomsCleared += 1;
  world.score += (kind === 'boss' ? SCORE.boss : SCORE.room) * world.level;
  if (kind === 'boss') heal(world, BOSS_HEARTS);
  if (kind === 'trap') grantXp(world, 0.75);
  emit({ type: 'room_cleared', level: world.level, room: world.room });
}

/** A chest heals a gardener who has lost two hearts or more. Otherwise it holds a full bar of XP. */
export function openChest(world: World, { emit }: Context): void {
  const reward = maxHearts(world.genes) - world.player.hearts >= 2 ? 'healing' : 'xp';
  if (reward === 'healing') heal(world, CHEST_HEARTS);
  else grantXp(world, 1);
  emit({ type: 'chest_opened', level: world.level, room: world.room, reward });
}

function grantXp(world: World, bars: number): void {
  const xp = Math.round(xpNeeded(world.mutations) * bars);
  world.xp += xp;
  addEffect(world, 'note', { x: CENTRE.x, y: CENTRE.y - 20 }, `+${xp} XP`);
}

/** A gardener at full health leaves a strawberry lying. */
export function pickBerries(world: World, { emit }: Context): void {
  const { player } = world;
  removeWhere(world.berries, (berry) => {
    if (player.hearts >= maxHearts(world.genes) || !isWithin(berry, player, BERRY_PULL)) return false;
    moveToward(berry, player, 3);
    if (!isWithin(berry, player, BERRY_REACH)) return false;
    heal(world, 1);
    emit({ type: 'berry_eaten' });
    return true;
  });
}

export function awardVictory(world: World, { emit }: Context): void {
  const secondsSaved = Math.max(0, SCORE.parSeconds - Math.floor(world.clock / 60));
  world.score += world.player.hearts * SCORE.heartLeft + secondsSaved * SCORE.secondSaved;
  emit({ type: 'victory', score: world.score });
}
