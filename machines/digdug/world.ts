import type { TickContext } from 'retick';
import type { fygar, pooka, rock } from './behaviour.ts';
import type { Mode } from './data.ts';
import type { scene } from './scene.ts';

export type Direction = 'up' | 'down' | 'left' | 'right';
export type Context = TickContext<Direction | 'pump' | 'confirm' | 'pause', never, Charts>;
export type EnemyKind = 'pooka' | 'fygar';
export type PickupKind = 'bonus' | 'gem';
export type Cause = 'touch' | 'fire' | 'rock';

type EnemyKey = `enemy${number}`;
type RockKey = `rock${number}`;

export interface Charts {
  scene: typeof scene;
  pooka: { machine: typeof pooka; key: EnemyKey };
  fygar: { machine: typeof fygar; key: EnemyKey };
  rock: { machine: typeof rock; key: RockKey };
}

export interface Cell {
  x: number;
  y: number;
}

/** While `waitTicks` is above zero it is still sliding into its cell from the one behind it. */
export interface Mover extends Cell {
  facing: Direction;
  waitTicks: number;
  stepTicks: number;
}

export interface Player extends Mover {
  /** The newest direction pressed. It wins over others that are held. */
  steering: Direction;
  /** True until that press has been acted on, so that a tap during a step still counts. */
  queued: boolean;
}

export interface Hose {
  /** Ticks since it left the nozzle. */
  ageTicks: number;
  length: number;
  /** The id of the enemy that it is hooked on. */
  target: number | null;
  chargeTicks: number;
}

export interface Enemy extends Mover {
  id: number;
  kind: EnemyKind;
  home: Cell;
  inflation: number;
  deflateTicks: number;
  /** The nearest that it has come to the player, and how long ago that was. */
  nearest: number;
  stuckTicks: number;
}

export interface Rock extends Mover {
  id: number;
  /** How many enemies it has crushed in this fall. */
  chain: number;
}

export interface Pickup extends Cell {
  id: number;
  kind: PickupKind;
}

/** A burst and its points, for the picture alone. */
export interface Effect extends Cell {
  id: number;
  kind: 'burst' | 'crush' | 'pickup' | 'rubble';
  tick: number;
  points: number;
  /** A crush's place in its rock's chain, or 0. */
  chain: number;
}

export interface RoundStatistics {
  popped: number;
  crushed: number;
  pickups: number;
  dug: number;
  points: number;
  ticks: number;
}

export interface World {
  seed: number;
  autoplayMenus: boolean;
  mode: Mode;
  /** Whether the picture shows letters in place of drawings. No rule reads it. */
  letters: boolean;
  /** Ticks of play. It stands still in every other scene. */
  clockTicks: number;
  /** The tick on which the current scene began. */
  sceneTick: number;
  cursor: number;
  round: number;
  lives: number;
  score: number;
  longestChain: number;
  nextId: number;
  /** One string for each row of the ground: `#` is earth and a space is tunnel. */
  earth: string[];
  player: Player;
  hose: Hose | null;
  enemies: Enemy[];
  rocks: Rock[];
  pickups: Pickup[];
  effects: Effect[];
  statistics: RoundStatistics;
}

/** The key of an enemy's machine instance. */
export function enemyKey({ id }: Enemy): EnemyKey {
  return `enemy${id}`;
}

export function rockKey({ id }: Rock): RockKey {
  return `rock${id}`;
}
