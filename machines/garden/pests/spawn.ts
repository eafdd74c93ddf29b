import { direction, type Point } from 'retick/kit';
import { LEVELS } from '../data/levels.ts';
import { isBoss, PESTS, type PestKind, SPROUT_TICKS } from '../data/pests.ts';
import { seasonOf } from '../data/seasons.ts';
import { nearestPlayer } from '../party.ts';
import type { Pest, World } from '../world.ts';

export function spawnPest(world: World, kind: PestKind, { x, y }: Point, sproutTicks: number = SPROUT_TICKS): Pest {
  const hp = Math.round(
    PESTS[kind].hp * (isBoss(kind) ? 1 : LEVELS[world.level - 1]!.toughness) * seasonOf(world).toughness,
  );
  const target = nearestPlayer(world, { x, y });
  const pest: Pest = {
    id: world.nextId++,
    kind,
    x,
    y,
    hp,
    mostHp: hp,
    doing: 'sprouting',
    doingUntil: world.clock + sproutTicks,
    aim: direction({ x, y }, target),
    push: { x: 0, y: 0 },
    target: target.seat,
    hitAt: null,
    heldUntil: 0,
  };
  world.pests.push(pest);
  return pest;
}

/** Whether it can touch and be touched: it is neither coming up, under ground, in mid-leap nor dead. */
export function isExposed({ kind, doing, hp }: Pest): boolean {
  const isLeaping = doing === 'striking' && (kind === 'grasshopper' || kind === 'mandrake');
  return hp > 0 && doing !== 'sprouting' && doing !== 'burrowing' && !isLeaping;
}
