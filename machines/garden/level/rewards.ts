import { isWithin, moveToward, removeWhere } from 'retick/kit';
import { maxHearts, xpNeeded } from '../data/gardener.ts';
import { SCORE } from '../data/levels.ts';
import { CENTRE } from '../data/room.ts';
import { addEffect } from '../effects.ts';
import { reviveAll } from '../partners.ts';
import { isStanding } from '../party.ts';
import { heal } from '../player.ts';
import { type Context, currentRoom, type World } from '../world.ts';

const BOSS_HEARTS = 3;
const BERRY_REACH = 22;
const BERRY_PULL = 70;

export function clearRoom(world: World, context: Context): void {
  const { kind } = currentRoom(world);
  for (const dangers of [world.pests, world.shots, world.hazards, world.saws]) dangers.length = 0;
  world.lockChangedAt = world.clock;
  world.roomsCleared += 1;
  world.score += (kind === 'boss' ? SCORE.boss : SCORE.room) * world.level;
  reviveAll(world, context);
  if (kind === 'boss') for (const player of world.players) heal(world, player, BOSS_HEARTS);
  if (kind === 'trap') grantXp(world, 0.75);
  context.emit({ type: 'room_cleared', level: world.level, room: world.room });
}

export function grantXp(world: World, bars: number): void {
  const xp = Math.round(xpNeeded(world.mutations) * bars);
  world.xp += xp;
  addEffect(world, 'note', { x: CENTRE.x, y: CENTRE.y - 20 }, `+${xp} XP`);
}

/** A gardener at full health leaves a strawberry lying. */
export function pickBerries(world: World, { emit }: Context): void {
  removeWhere(world.berries, (berry) => {
    const player = world.players.find(
      (one) => isStanding(one) && one.hearts < maxHearts(one.genes) && isWithin(berry, one, BERRY_PULL),
    );
    if (!player) return false;
    moveToward(berry, player, 3);
    if (!isWithin(berry, player, BERRY_REACH)) return false;
    heal(world, player, 1);
    emit({ type: 'berry_eaten' });
    return true;
  });
}

export function awardVictory(world: World, { emit }: Context): void {
  const secondsSaved = Math.max(0, SCORE.parSeconds - Math.floor(world.clock / 60));
  const hearts = world.players.reduce((sum, player) => sum + player.hearts, 0);
  const bonus = (hearts * SCORE.heartLeft) / world.players.length + secondsSaved * SCORE.secondSaved;
  world.score += Math.round(bonus);
  emit({ type: 'victory', score: world.score });
}
