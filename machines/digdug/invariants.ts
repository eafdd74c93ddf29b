import type { MachineReader } from 'retick';
import { HOSE, INFLATION, PLAYER } from './data.ts';
import { hasRock, inField, isTunnel } from './grid.ts';
import { type Charts, enemyKey, rockKey, type World } from './world.ts';

export const invariants: Record<string, (world: World, machines: MachineReader<Charts>) => boolean> = {
  'the player is in a tunnel': ({ round, earth, player }) => round === 0 || isTunnel(earth, player),
  'only a falling rock shares a cell with the player': (world, machines) =>
    !hasRock(world, world.player) || world.rocks.some((rock) => machines.matches(rockKey(rock), 'falling')),
  'only a ghost is inside the earth': ({ earth, enemies }, machines) =>
    enemies.every((enemy) => isTunnel(earth, enemy) || machines.value(enemyKey(enemy)) === 'ghost'),
  'everything is inside the ground': ({ enemies, rocks, pickups }) => [...enemies, ...rocks, ...pickups].every(inField),
  'an enemy is inflated exactly while it has inflation': ({ enemies }, machines) =>
    enemies.every((enemy) => enemy.inflation > 0 === machines.matches(enemyKey(enemy), 'inflated')),
  'inflation stays below the bursting stage': ({ enemies }) =>
    enemies.every(({ inflation }) => inflation >= 0 && inflation < INFLATION.burstStage),
  'the hose is within its range': ({ hose }) => !hose || hose.length <= HOSE.cells,
  'the hose hooks only an inflated enemy': ({ hose, enemies }) =>
    !hose || hose.target === null || enemies.some(({ id, inflation }) => id === hose.target && inflation > 0),
  'each enemy and rock has one machine': ({ enemies, rocks }, machines) =>
    machines.keys().length === 1 + enemies.length + rocks.length,
  'nobody plays without a life': ({ lives }, machines) =>
    lives <= PLAYER.lives && lives >= (machines.matches('scene', 'playing') ? 1 : 0),
};
