import { FIELD, type Mode, PLAYER, planOf } from './data.ts';
import { standing } from './grid.ts';
import { makeLayout } from './map.ts';
import {
  type Cell,
  type Context,
  type Enemy,
  enemyKey,
  type Player,
  type RoundStatistics,
  rockKey,
  type World,
} from './world.ts';

export function newWorld(seed: number, autoplayMenus: boolean, mode: Mode): World {
  return {
    seed,
    autoplayMenus,
    mode,
    letters: false,
    clockTicks: 0,
    sceneTick: 0,
    cursor: 0,
    round: 0,
    lives: PLAYER.lives,
    score: 0,
    longestChain: 0,
    nextId: 1,
    earth: [],
    player: newPlayer(),
    hose: null,
    enemies: [],
    rocks: [],
    pickups: [],
    effects: [],
    statistics: newStatistics(),
  };
}

export function startRound(world: World, context: Context, round: number): void {
  const { machines, emit } = context;
  for (const key of [...world.enemies.map(enemyKey), ...world.rocks.map(rockKey)]) machines.stop(key);
  const { earth, enemies, rocks, pickups } = makeLayout(world.seed, round, world.mode);
  world.round = round;
  world.earth = earth;
  world.enemies = enemies.map(({ kind, x, y }) => ({ id: world.nextId++, kind, home: { x, y }, ...atHome({ x, y }) }));
  world.rocks = rocks.map((cell) => ({ id: world.nextId++, ...standing(cell, 'down'), chain: 0 }));
  world.pickups = pickups.map((pickup) => ({ id: world.nextId++, ...pickup }));
  world.statistics = newStatistics();
  for (const rock of world.rocks) machines.start('rock', { key: rockKey(rock) });
  returnToStarts(world, context);
  const { pairs } = planOf(round, world.mode);
  emit({ type: 'round_started', round, pookas: pairs, fygars: pairs });
}

/** Puts the player and the living enemies back at their starts. Tunnels and rocks stay as they are. */
export function returnToStarts(world: World, { machines }: Context): void {
  world.player = newPlayer();
  world.hose = null;
  world.effects = [];
  for (const enemy of world.enemies) {
    Object.assign(enemy, atHome(enemy.home));
    machines.start(enemy.kind, { key: enemyKey(enemy) });
  }
}

function atHome(home: Cell): Omit<Enemy, 'id' | 'kind' | 'home'> {
  return {
    ...standing(home, 'left'),
    inflation: 0,
    deflateTicks: 0,
    nearest: FIELD.columns * FIELD.rows,
    stuckTicks: 0,
  };
}

function newPlayer(): Player {
  return { ...standing(PLAYER.start, 'down'), steering: 'down', queued: false };
}

function newStatistics(): RoundStatistics {
  return { popped: 0, crushed: 0, pickups: 0, dug: 0, points: 0, ticks: 0 };
}
