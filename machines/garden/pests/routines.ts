import { math } from 'retick';
import { direction, distance, isWithin, type Point, polar, rotate } from 'retick/kit';
import { type BossKind, CHARGE, HOP_TICKS, PESTS, type PestKind } from '../data/pests.ts';
import { addHazard, fireVolley } from '../hazards.ts';
import { settle } from '../level/ground.ts';
import { targetOf } from '../party.ts';
import { type Context, currentRoom, type Pest, type World } from '../world.ts';

/** What a pest knows on its turn. */
export interface Turn {
  readonly world: World;
  readonly context: Context;
  /** The next place on a walker's way to its target. */
  route(from: Point, radius: number): Point;
  /** Whether the time for what it is doing has run out. */
  readonly isDue: boolean;
}

const HOP_RANGE = 210;
const BITE_RANGE = 150;

export function begin(world: World, pest: Pest, doing: Pest['doing'], ticks: number): void {
  pest.doing = doing;
  pest.doingUntil = world.clock + ticks;
}

export function stride(pest: Pest, way: Point, speed: number = PESTS[pest.kind].speed): void {
  pest.aim = { x: way.x, y: way.y };
  pest.x += way.x * speed;
  pest.y += way.y * speed;
}

export function leaveSlime(world: World, pest: Pest, radius: number): void {
  addHazard(world, pest, { kind: 'slime', from: pest.kind, radius, warningTicks: 0, ticks: 260 });
}

function walk(pest: Pest, { route }: Turn): void {
  stride(pest, direction(pest, route(pest, PESTS[pest.kind].radius)));
}

function windUp(pest: Pest, { world }: Turn, ticks: number): void {
  pest.aim = direction(pest, targetOf(world, pest));
  begin(world, pest, 'winding', ticks);
}

function moveOn(pest: Pest, { world, context }: Turn, ticks: number): void {
  begin(world, pest, 'moving', ticks + context.random.int(0, 50));
}

/** One tick of each kind of pest. Every attack is shown before it can hurt. */
export const ROUTINES: Readonly<Record<Exclude<PestKind, BossKind>, (pest: Pest, turn: Turn) => void>> = {
  aphid: walk,
  caterpillar: walk,

  slug(pest, turn) {
    walk(pest, turn);
    if ((turn.world.clock + pest.id) % 40 === 0) leaveSlime(turn.world, pest, 20);
  },

  moth(pest, { world }) {
    stride(pest, rotate(direction(pest, targetOf(world, pest)), 1.2 * math.sin(world.clock / 11 + pest.id)));
  },

  beetle(pest, turn) {
    const { world, isDue } = turn;
    if (pest.doing === 'moving') {
      walk(pest, turn);
      if (isDue && isWithin(pest, targetOf(world, pest), 260)) windUp(pest, turn, 40);
    } else if (pest.doing === 'winding') {
      if (isDue) begin(world, pest, 'striking', CHARGE.ticks);
    } else if (pest.doing === 'striking') {
      stride(pest, pest.aim, CHARGE.speed);
      if (isDue) begin(world, pest, 'resting', 45);
    } else if (isDue) moveOn(pest, turn, 30);
  },

  wasp(pest, turn) {
    const { world, isDue } = turn;
    if (pest.doing === 'moving') {
      stride(pest, rotate(direction(pest, targetOf(world, pest)), pest.id % 2 === 0 ? 0.9 : -0.9));
      if (isDue) windUp(pest, turn, 30);
    } else if (isDue) {
      fireVolley(world, pest, { kind: 'sting', count: 1, speed: 4.2 });
      moveOn(pest, turn, 70);
    }
  },

  flytrap(pest, turn) {
    const { world, isDue } = turn;
    if (pest.doing === 'moving') {
      pest.aim = direction(pest, targetOf(world, pest));
      if (!isDue || !isWithin(pest, targetOf(world, pest), BITE_RANGE)) return;
      windUp(pest, turn, 34);
      addHazard(world, targetOf(world, pest), {
        kind: 'bite',
        from: 'flytrap',
        radius: 30,
        warningTicks: 34,
        ticks: 8,
      });
    } else if (isDue) moveOn(pest, turn, 50);
  },

  nightshade(pest, turn) {
    const { world, isDue } = turn;
    if (!isDue) return;
    if (pest.doing === 'moving') windUp(pest, turn, 20);
    else {
      addHazard(world, targetOf(world, pest), {
        kind: 'poison',
        from: 'nightshade',
        radius: 34,
        warningTicks: 56,
        ticks: 130,
      });
      moveOn(pest, turn, 140);
    }
  },

  puffball(pest, turn) {
    const { world, context, isDue } = turn;
    if (!isDue) return;
    if (pest.doing === 'moving') windUp(pest, turn, 40);
    else {
      const spores = { kind: 'spore', count: 5 + world.level, speed: 1.7, range: 300 } as const;
      fireVolley(world, pest, spores, polar(context.random.range(0, Math.PI), 1));
      moveOn(pest, turn, 110);
    }
  },

  mole(pest, turn) {
    const { world, isDue } = turn;
    if (pest.doing === 'burrowing') {
      walk(pest, turn);
      if (!isDue && !isWithin(pest, targetOf(world, pest), 20)) return;
      begin(world, pest, 'sprouting', 38);
      addHazard(world, pest, { kind: 'landing', from: 'mole', radius: 38, warningTicks: 38, ticks: 4 });
    } else if (isDue) begin(world, pest, 'burrowing', 170);
  },

  grasshopper(pest, turn) {
    const { world, isDue } = turn;
    if (!isDue) return;
    if (pest.doing === 'moving') windUp(pest, turn, 18);
    else if (pest.doing === 'winding') leap(world, pest, HOP_RANGE, HOP_TICKS, 26);
    else {
      pest.push = { x: 0, y: 0 };
      moveOn(pest, turn, 45);
    }
  },
};

/** Leaps toward its target, over everything, onto marked ground. */
export function leap(world: World, pest: Pest, range: number, ticks: number, radius: number): void {
  const hop = direction(pest, targetOf(world, pest), Math.min(range, distance(pest, targetOf(world, pest))));
  const landing = settle(currentRoom(world).layout, { x: pest.x + hop.x, y: pest.y + hop.y }, PESTS[pest.kind].radius);
  pest.push = { x: (landing.x - pest.x) / ticks, y: (landing.y - pest.y) / ticks };
  begin(world, pest, 'striking', ticks);
  addHazard(world, landing, { kind: 'landing', from: pest.kind, radius, warningTicks: ticks, ticks: 3 });
}
