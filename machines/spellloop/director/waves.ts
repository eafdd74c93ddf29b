import { polar, removeWhere } from 'retick/kit';
import { type EnemyName, TIERS } from '../data/enemies.ts';
import { MODES } from '../data/modes.ts';
import { WAVES, type WaveName } from '../data/schedule.ts';
import { spawnOrdinary } from '../enemies/spawn.ts';
import { announce, report } from '../signals.ts';
import { seconds } from '../time.ts';
import type { Context, Source, Wave, World } from '../world.ts';
import { anyBearing, placeInWave, RING_MIDDLE } from './patterns.ts';
import { currentPhase } from './phases.ts';
import { rollKind } from './trickle.ts';

/** From the timetable, not from the last wave: one that a breather held back does not delay the next. */
export function nextWaveTicks({ mode, clockTicks }: World): number {
  const everyTicks = seconds(MODES[mode].waveEverySeconds);
  return (Math.floor(clockTicks / everyTicks) + 1) * everyTicks;
}

export function startScheduledWave(world: World, context: Context): void {
  const { agenda } = world;
  const { waves } = currentPhase(world, context.machines);
  startWave(world, context, waves[agenda.wavesThisPhase % waves.length]!, 'wave');
  agenda.wavesThisPhase += 1;
}

export function startWave(world: World, context: Context, name: WaveName, source: Source): void {
  const bearing = anyBearing(context.random);
  const origin = polar(bearing, RING_MIDDLE, world.player);
  world.waves.push({
    id: world.nextId++,
    name,
    source,
    bearing,
    origin,
    startedAt: world.playTicks,
    spawned: 0,
    bag: [],
  });
  announce(world, context, 'wave_started', name, { wave: name, config: WAVES[name] });
}

export function marchWaves(world: World, context: Context): void {
  const { waves } = world;
  if (waves.length === 0) return;
  removeWhere(waves, (wave) => isNextDue(wave, world.playTicks) && sendNext(world, context, wave));
  if (waves.length === 0) context.machines.send('director', 'WAVES_DONE');
}

function isNextDue({ name, startedAt, spawned }: Wave, now: number): boolean {
  return now >= startedAt + spawned * seconds(WAVES[name].secondsBetween);
}

/** True when the wave is over: its last enemy has appeared, or the field is full and the rest are dropped. */
function sendNext(world: World, context: Context, wave: Wave): boolean {
  const { enemies } = WAVES[wave.name];
  const kind = nextKind(world, context, wave);
  const hadRoom = spawnOrdinary(world, context, kind, placeInWave(wave, world.player, context.random), wave.source);
  wave.spawned += 1;
  if (hadRoom && wave.spawned < enemies) return false;
  report(world, context, 'wave_completed', { wave: wave.name });
  return true;
}

function nextKind(world: World, { random, machines }: Context, wave: Wave): EnemyName {
  const { tierShares } = currentPhase(world, machines);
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
