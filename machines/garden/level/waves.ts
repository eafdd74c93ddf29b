import { createRandom, type Random } from 'retick';
import { isWithin, type Point } from 'retick/kit';
import { LEVELS } from '../data/levels.ts';
import { PESTS, type PestKind } from '../data/pests.ts';
import { seasonOf } from '../data/seasons.ts';
import { partyFactor, standing } from '../party.ts';
import { spawnPest } from '../pests/spawn.ts';
import { currentRoom, type World } from '../world.ts';
import { freeTiles } from './ground.ts';

const ELBOW_ROOM = 170;
const APHIDS_PER_FLOCK = 3;

export function spawnWave(world: World, wave: number): void {
  const random = createRandom(world.seed, 'wave', world.level, world.room, wave);
  const { waveBudget, pests } = LEVELS[world.level - 1]!;
  const tiles = random.shuffle(freeTiles(currentRoom(world).layout));
  const gardeners = standing(world);
  const isClose = (place: Point): boolean => gardeners.some((player) => isWithin(place, player, ELBOW_ROOM));
  // Places are taken from the end. A party that has spread out may leave too few at a distance.
  const places = [...tiles.filter(isClose), ...tiles.filter((place) => !isClose(place))];
  const budget =
    (waveBudget + Math.min(world.room, 6) + wave - 2) * partyFactor(world, 'wave') * seasonOf(world).waveSize;
  for (const kind of muster(random.shuffle(pests).slice(0, 3), budget, random)) spawnPest(world, kind, places.pop()!);
}

/** Each wave uses only a few kinds of pest, so that waves feel different. */
function muster(kinds: readonly PestKind[], budget: number, random: Random): PestKind[] {
  const wave: PestKind[] = [];
  for (let spent = 0; spent < budget; ) {
    const kind = kinds[wave.length] ?? random.pick(kinds);
    for (let count = kind === 'aphid' ? APHIDS_PER_FLOCK : 1; count > 0; count--) {
      wave.push(kind);
      spent += PESTS[kind].xp;
    }
  }
  return wave;
}
