import type { MachineReader } from 'retick';
import { FROST, JET, PLAYER } from './data.ts';
import { hasRock, inField, isTunnel } from './grid.ts';
import { enemyKey, rockKey, type World } from './world.ts';

export const invariants: Record<string, (world: World, machines: MachineReader) => boolean> = {
  'the player is in a tunnel': ({ round, ice, player }) => round === 0 || isTunnel(ice, player),
  'only a falling rock shares a cell with the player': (world, machines) =>
    !hasRock(world, world.player) || world.rocks.some((rock) => machines.matches(rockKey(rock), 'falling')),
  'only mist is inside the ice': ({ ice, enemies }, machines) =>
    enemies.every((enemy) => isTunnel(ice, enemy) || machines.value(enemyKey(enemy)) === 'mist'),
  'everything is inside the glacier': ({ enemies, rocks, pickups }) =>
    [...enemies, ...rocks, ...pickups].every(inField),
  'an enemy is frozen exactly while it has frost': ({ enemies }, machines) =>
    enemies.every((enemy) => enemy.frost > 0 === machines.matches(enemyKey(enemy), 'frozen')),
  'frost stays below the shattering stage': ({ enemies }) =>
    enemies.every(({ frost }) => frost >= 0 && frost < FROST.shatterStage),
  'the jet is within its range': ({ jet }) => !jet || jet.length <= JET.cells,
  'the jet locks only on a frozen enemy': ({ jet, enemies }) =>
    !jet || jet.target === null || enemies.some(({ id, frost }) => id === jet.target && frost > 0),
  'each enemy and rock has one machine': ({ enemies, rocks }, machines) =>
    machines.keys().length === 1 + enemies.length + rocks.length,
  'nobody plays without a life': ({ lives }, machines) =>
    lives <= PLAYER.lives && lives >= (machines.matches('scene', 'playing') ? 1 : 0),
};
