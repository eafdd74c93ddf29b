import { isWithin, moveToward } from 'retick/kit';
import { FIGHTS, MINOTAURO, PURSUIT } from '../data/bosses.ts';
import { type BossName, speciesOf } from '../data/enemies.ts';
import { fullHpOf } from '../enemies/figures.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { Context, World } from '../world.ts';
import { driveCorazon } from './corazon.ts';
import { type Fighter, fighters } from './fights.ts';
import { driveMinotauro } from './minotauro.ts';

/** What the bosses do on every tick, by the state that each one's machine is in. */
export function driveBosses(world: World, context: Context): void {
  for (const fighter of fighters(world, context.machines)) {
    const { key, boss, stage, move } = fighter;
    if (move === 'arriving') continue;
    if (move === 'stalking') stalk(world, fighter);
    if (boss.kind === 'el_corazon_del_vacio') driveCorazon(world, fighter, context);
    if (boss.kind === 'minotauro_de_fuego') driveMinotauro(world, fighter);
    const nextStageAt = FIGHTS[boss.kind as BossName].stagesAt[stage];
    if (nextStageAt !== undefined && boss.hp <= fullHpOf(boss) * nextStageAt) context.machines.send(key, 'WOUNDED');
  }
}

function stalk({ player, playTicks }: World, { boss }: Fighter): void {
  const own = speciesOf(boss.kind).speed * (boss.strongUntil > playTicks ? MINOTAURO.enragedSpeed : 1);
  moveToward(boss, player, (isWithin(boss, player, PURSUIT.beyond) ? own : PURSUIT.speed) / TICKS_PER_SECOND);
}
