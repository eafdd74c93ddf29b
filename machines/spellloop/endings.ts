import { findById, openMenu } from 'retick/kit';
import { MODES, POINTS } from './data/modes.ts';
import { report, spot } from './signals.ts';
import { minutes, TICKS_PER_SECOND } from './time.ts';
import type { Context, World } from './world.ts';

export function scoreOf({ mode, points, clockTicks }: World): number {
  return mode === 'rush' ? points : Math.floor(clockTicks / TICKS_PER_SECOND);
}

/** True if play has stopped, for a death or a win. */
export function checkEnding(world: World, context: Context): boolean {
  const { player, kills } = world;
  const { machines } = context;
  if (player.hp <= 0) {
    report(world, context, 'player_died', { level: player.level, kills, ...world.lastBlow, ...spot(player) });
    machines.send('scene', 'END');
    return true;
  }
  if (world.hasWon || !isWon(world)) return false;
  world.hasWon = true;
  report(world, context, 'victory', { level: player.level, kills });
  if (MODES[world.mode].lastsMinutes === null) {
    world.menu = openMenu([{ goesOn: true }, { goesOn: false }]);
    machines.send('scene', 'WIN');
  } else {
    world.points += Math.ceil(player.hp) * POINTS.perHpAtDawn;
    machines.send('scene', 'END');
  }
  return true;
}

function isWon({ mode, clockTicks, agenda, enemies }: World): boolean {
  const { lastsMinutes } = MODES[mode];
  if (lastsMinutes !== null) return clockTicks >= minutes(lastsMinutes);
  return agenda.lastBossId !== 0 && !findById(enemies, agenda.lastBossId);
}
