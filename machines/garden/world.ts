import type { InitContext, StatePath, TickContext } from 'retick';
import type { Menu, Point, Shot } from 'retick/kit';
import type { mandrake } from './charts/mandrake.ts';
import type { queen } from './charts/queen.ts';
import type { room } from './charts/room.ts';
import type { scene } from './charts/scene.ts';
import type { snail } from './charts/snail.ts';
import { completeGenes, GARDENER, type Gene, type Genes } from './data/gardener.ts';
import type { PestKind } from './data/pests.ts';
import { CENTRE, type Layout, type Side } from './data/room.ts';
import { openSeasons } from './data/seasons.ts';
import type { Trait } from './data/traits.ts';
import type { WeaponKind } from './data/weapons.ts';
import type { Ancestor, Setup } from './setup.ts';

// A field that ends in `At` or `Until` is a time on `world.clock`.

export type Context = TickContext<'up' | 'down' | 'left' | 'right' | 'confirm' | 'pause' | 'dash', never, Charts>;

export type SeatContext = Context & { readonly player: number };

export type SceneState = StatePath<typeof scene>;
export type RoomState = StatePath<typeof room>;
type RoomKey = `room-${number}`;

export interface Charts {
  scene: typeof scene;
  room: { machine: typeof room; key: RoomKey };
  snail: { machine: typeof snail; key: 'boss' };
  queen: { machine: typeof queen; key: 'boss' };
  mandrake: { machine: typeof mandrake; key: 'boss' };
}

export type RoomKind = 'start' | 'fight' | 'waves' | 'chest' | 'trap' | 'boss';

/** The room's machine, not this record, says whether it is visited, locked or cleared. */
export interface Room {
  id: number;
  kind: RoomKind;
  column: number;
  row: number;
  layout: Layout;
  waves: number;
  /** The id of the room behind each door. */
  doors: Partial<Record<Side, number>>;
}

/** One player's gardener. */
export interface Player extends Point {
  /** Its index in `world.players`. */
  seat: number;
  /** True while its player is gone from an online match. */
  away: boolean;
  /** At 0 the gardener has fallen. */
  hearts: number;
  genes: Genes;
  traits: Trait[];
  weapons: Weapon[];
  mutationMenu: Menu<Mutation> | null;
  /** True from a tap on the picture to the end of that tick. */
  hasTapped: boolean;
  facing: Point;
  /** What is left of the last knock-back. */
  push: Point;
  walking: boolean;
  dashUntil: number;
  dashReadyAt: number;
  hitAt: number | null;
  safeUntil: number;
  shieldReadyAt: number;
  pauseReadyAt: number;
  /** How long a partner has been helping it up. */
  tendedTicks: number;
  /** How long it has pushed at a door without the others. */
  leanedTicks: number;
  /** Whether it stood at the totem or the exit on the last tick. Each triggers only when stepped onto. */
  atTotem: boolean;
  atExit: boolean;
}

export interface Weapon {
  kind: WeaponKind;
  /** Upgrades taken, which all copies share. */
  damage: number;
  cooldown: number;
  copies: WeaponCopy[];
}

export interface WeaponCopy {
  readyAt: number;
  firedAt: number | null;
  /** The pest that a ripping arm holds. */
  pestId: number | null;
}

export interface Pest extends Point {
  id: number;
  kind: PestKind;
  hp: number;
  /** Its full health. Checkpoints cover this name, so renaming it would change old replays. */
  mostHp: number;
  /** The current step of its routine. Bosses use their machine's state instead. */
  doing: 'sprouting' | 'moving' | 'winding' | 'striking' | 'burrowing' | 'resting';
  doingUntil: number;
  /** The direction that it faces, as a unit vector. */
  aim: Point;
  /** Its speed in a leap, or what is left of a knock-back. */
  push: Point;
  /** The seat of the gardener that it hunts. */
  target: number;
  hitAt: number | null;
  heldUntil: number;
}

export interface Seed extends Shot {
  id: number;
  /** Who shot it. */
  seat: number;
  weapon: WeaponKind;
  damage: number;
  /** The pests that it has passed through. */
  pierced: number[];
}

export interface PestShot extends Shot {
  id: number;
  kind: 'sting' | 'spore' | 'slime' | 'petal';
  from: PestKind;
}

export type Cause = PestKind | 'trap' | 'hail';

/** Dangerous ground: a box, grown by `radius` on every side. It is only a warning until `armedAt`. */
export interface Hazard extends Point {
  id: number;
  kind: 'spikes' | 'root' | 'bite' | 'poison' | 'slime' | 'honey' | 'landing' | 'hail';
  from: Cause;
  radius: number;
  halfWidth: number;
  halfHeight: number;
  madeAt: number;
  armedAt: number;
  endsAt: number;
}

export interface Saw extends Point {
  id: number;
  vx: number;
  vy: number;
  armedAt: number;
}

export interface Cloud extends Point {
  id: number;
  damage: number;
  endsAt: number;
}

/** A visual effect. Only the view reads it. */
export interface Effect extends Point {
  id: number;
  kind: 'slash' | 'bolt' | 'splat' | 'wave' | 'note';
  madeAt: number;
  /** The gardener that it follows or flies to. */
  seat: number;
  /** A slash's angle, a splat's pest, a wave's radius, or a note's words. */
  detail: number | string;
}

export type Mutation =
  | { kind: 'weapon' | 'copy' | 'damage' | 'cooldown'; weapon: WeaponKind }
  | { kind: 'attribute'; gene: Gene }
  | Treasure;

/** What only a chest offers. */
export type Treasure =
  { kind: 'hybrid'; weapon: WeaponKind } | { kind: 'trait'; trait: Trait } | { kind: 'healing' } | { kind: 'xp' };

/** The gene levels that a splice gave and took. */
export interface Splice {
  gained: Partial<Genes>;
  lost: Partial<Genes>;
}

export interface Totem {
  room: number;
  ancestor: Ancestor;
  /** The seat of the gardener who last stepped up to it. */
  finder: number;
  splice: Splice | null;
}

/** In co-op, the totem at which two gardeners cross their genes. */
export interface TwinTotem {
  room: number;
  /** How long a pair has stood at it. */
  heldTicks: number;
  /** The seats of the last pair. */
  pair: number[];
  /** By seat. Each gardener is spliced once. */
  splices: (Splice | null)[];
}

export interface Death {
  level: number;
  tick: number;
  cause: Cause;
  genes: Genes;
}

export interface World {
  seed: number;
  ancestors: Ancestor[];
  /** From 1. The title screen offers every season up to `openSeasons`. */
  season: number;
  openSeasons: number;
  invulnerable: boolean;
  autoplayMenus: boolean;
  /** True once a command has given a weapon or a gene. Such a gardener never becomes an ancestor. */
  pampered: boolean;
  /** Ticks of play. It stands still in menus. */
  clock: number;
  nextId: number;
  score: number;
  roomsCleared: number;
  kills: number;
  level: number;
  rooms: Room[];
  room: number;
  enteredAt: number;
  lockChangedAt: number;
  totem: Totem | null;
  twinTotem: TwinTotem | null;
  players: Player[];
  /** The XP bar is shared, so that everyone mutates at the same moment. */
  xp: number;
  mutations: number;
  /** How long the open menu has kept a partner waiting. */
  waitedTicks: number;
  /** The seat that last paused. */
  pausedBy: number;
  totemMenu: Menu<'splice' | 'decline'> | null;
  pests: Pest[];
  seeds: Seed[];
  clouds: Cloud[];
  shots: PestShot[];
  hazards: Hazard[];
  saws: Saw[];
  berries: (Point & { id: number })[];
  effects: Effect[];
  death: Death | null;
  /** The seat whose fall ended the run. */
  lastFallen: number;
}

/** The world at the title. The first level is laid out when play begins. */
export function createWorld({ seed, setup, players }: InitContext<Setup>): World {
  return {
    seed,
    ancestors: setup.ancestors ?? [],
    season: setup.season ?? openSeasons(setup),
    openSeasons: Math.max(setup.season ?? 1, openSeasons(setup)),
    invulnerable: setup.invulnerable ?? false,
    autoplayMenus: setup.autoplayMenus ?? false,
    pampered: false,
    clock: 0,
    nextId: 1,
    score: 0,
    roomsCleared: 0,
    kills: 0,
    level: 1,
    rooms: [],
    room: 0,
    enteredAt: 0,
    lockChangedAt: 0,
    totem: null,
    twinTotem: null,
    players: Array.from({ length: players }, (_, seat) => createPlayer(seat)),
    xp: 0,
    mutations: 0,
    waitedTicks: 0,
    pausedBy: 0,
    totemMenu: null,
    pests: [],
    seeds: [],
    clouds: [],
    shots: [],
    hazards: [],
    saws: [],
    berries: [],
    effects: [],
    death: null,
    lastFallen: 0,
  };
}

function createPlayer(seat: number): Player {
  return {
    ...CENTRE,
    seat,
    away: false,
    hearts: GARDENER.hearts,
    genes: completeGenes({}),
    weapons: [{ kind: 'machete', damage: 0, cooldown: 0, copies: [{ readyAt: 0, firedAt: null, pestId: null }] }],
    traits: [],
    mutationMenu: null,
    hasTapped: false,
    facing: { x: 0, y: 1 },
    push: { x: 0, y: 0 },
    walking: false,
    dashUntil: 0,
    dashReadyAt: 0,
    hitAt: null,
    safeUntil: 0,
    shieldReadyAt: 0,
    pauseReadyAt: 0,
    tendedTicks: 0,
    leanedTicks: 0,
    atTotem: false,
    atExit: false,
  };
}

export function currentRoom(world: World): Room {
  return world.rooms[world.room]!;
}

/** The key of a room's machine, which runs from the first entry to the end of the level. */
export function roomKey(id: number): RoomKey {
  return `room-${id}`;
}
