import { polar, removeWhere } from 'retick/kit';
import { type EnemyName, TIERS } from '../data/enemies.ts';
import { WAVE_EVERY_SECONDS, WAVES, type WaveName } from '../data/schedule.ts';
import { spawnOrdinary } from '../enemies/spawn.ts';
import { announce, report } from '../signals.ts';
import { seconds } from '../time.ts';
import type { Context, Source, Wave, World } from '../world.ts';
import { anyBearing, placeInWave, RING_MIDDLE } from './patterns.ts';
import { currentPhase } from './phases.ts';
import { rollKind } from './trickle.ts';

const EVERY_TICKS = seconds(WAVE_EVERY_SECONDS);

/** Runs at the start and after a skip. A wave that is due on this very tick still comes. */
export function planFirstWave(world: World): void {
  world.agenda.alarms.wave = Math.max(EVERY_TICKS, world.clockTicks);
}

export function startScheduledWave(world: World, context: Context): void {
  const { agenda } = world;
  const { waves } = currentPhase(context.machines);
  startWave(world, context, waves[agenda.wavesThisPhase % waves.length]!, 'wave');
  agenda.wavesThisPhase += 1;
  // From the timetable, not from now: a wave that a breather held back does not delay the next.
  agenda.alarms.wave = (Math.floor(world.clockTicks / EVERY_TICKS) + 1) * EVERY_TICKS;
}

export function startWave(world: World, context: Context, name: WaveName, source: Source): void {
  const bearing = anyBearing(context.random);
  const origin = polar(bearing, RING_MIDDLE, world.player);
  world.waves.push({ id: world.nextId++, name, source, bearing, origin, spawned: 0, nextAt: world.playTicks, bag: [] });
  announce(world, context, 'wave_started', name, { wave: name, config: WAVES[name] });
}

export function marchWaves(world: World, context: Context): void {
  const { waves } = world;
  if (waves.length === 0) return;
  removeWhere(waves, (wave) => world.playTicks >= wave.nextAt && sendNext(world, context, wave));
  if (waves.length === 0) context.machines.send('director', 'WAVES_DONE');
}

/** True when the wave is over: its last enemy has appeared, or the field is full and the rest are dropped. */
function sendNext(world: World, context: Context, wave: Wave): boolean {
  const { enemies, secondsBetween } = WAVES[wave.name];
  const kind = nextKind(wave, context);
  const hadRoom = spawnOrdinary(world, context, kind, placeInWave(wave, world.player, context.random), wave.source);
  wave.spawned += 1;
  wave.nextAt = world.playTicks + seconds(secondsBetween);
  if (hadRoom && wave.spawned < enemies) return false;
  report(world, context, 'wave_completed', { wave: wave.name });
  return true;
}

function nextKind(wave: Wave, { random, machines }: Context): EnemyName {
  const { tierShares } = currentPhase(machines);
  switch (WAVES[wave.name].who) {
    case 'phase_mix':
      return rollKind(random, tierShares);
    case 'tier_1':
      return random.pick(TIERS[0]!);
    case 'tier_up':
      return rollKind(random, tierShares, 1);
    case 'every_kind':
      if (wave.bag.length === 0) wave.bag = random.shuffle(TIERS.filter((_, tier) => tierShares[tier]! > 0).flat());
      return wave.bag.pop()!;
  }
}
