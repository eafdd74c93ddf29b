import type { InitContext, StatePath, TickContext } from 'retick';
import type { Menu, Point, Shot } from 'retick/kit';
import type { conjurador } from './bosses/conjurador.ts';
import type { corazon } from './bosses/corazon.ts';
import type { FightKey } from './bosses/fights.ts';
import type { guardian } from './bosses/guardian.ts';
import type { minotauro } from './bosses/minotauro.ts';
import type { EnemyName, Kind, Rank } from './data/enemies.ts';
import { MODE_NAMES, MODES, type ModeName } from './data/modes.ts';
import { PLAYER, type StatName } from './data/player.ts';
import type { WaveName } from './data/schedule.ts';
import { SPELL_NAMES, type SpellName } from './data/spells.ts';
import type { director } from './director/machine.ts';
import type { scene } from './scene.ts';
import { LONG_AGO } from './time.ts';

// Fields that end in At or Until are times on `world.playTicks`.

export type Context = TickContext<'up' | 'down' | 'left' | 'right' | 'confirm' | 'pause', never, Charts>;

export type SceneState = StatePath<typeof scene>;

export interface Charts {
  scene: typeof scene;
  director: typeof director;
  el_conjurador_primigenio: { machine: typeof conjurador; key: FightKey };
  el_corazon_del_vacio: { machine: typeof corazon; key: FightKey };
  el_guardian_de_runas: { machine: typeof guardian; key: FightKey };
  minotauro_de_fuego: { machine: typeof minotauro; key: FightKey };
}

export interface Setup {
  readonly invulnerable?: boolean;
  readonly autoplayMenus?: boolean;
  readonly horde?: boolean;
  readonly rush?: boolean;
}

export interface KnownSpell {
  name: SpellName;
  level: number;
  isEvolved: boolean;
  readyAt: number;
}

export interface Player extends Point {
  /** Its last step, which enemies use to aim ahead. */
  vx: number;
  vy: number;
  facesLeft: boolean;
  hp: number;
  level: number;
  xp: number;
  hurtAt: number;
  slowUntil: number;
  poisonUntil: number;
  spells: KnownSpell[];
  stats: Record<StatName, number>;
}

/** An enemy or a boss. Its stats are worked out from `kind`, `rank` and `step`, which keeps the hashed state small. */
export interface Enemy extends Point {
  id: number;
  kind: Kind;
  rank: Rank;
  /** The scaling step that it spawned at. */
  step: number;
  hp: number;
  /** How far its neighbours push it on each tick. */
  driftX: number;
  driftY: number;
  /** When it last used its ability or its shield. */
  actedAt: number;
  /** Its velocity during a rush. A boss also keeps the place that it has marked here. */
  aimX: number;
  aimY: number;
  hitAt: number;
  slowUntil: number;
  burnUntil: number;
  stunUntil: number;
  strongUntil: number;
}

export interface SpellShot extends Shot {
  id: number;
  spell: SpellName;
  isEvolved: boolean;
  damage: number;
  radius: number;
  /** The id of the enemy that it homes in on, or 0 for none. */
  targetId: number;
  struckIds: number[];
}

export type BoltKind = 'arcane' | 'ice' | 'fire' | 'poison' | 'void' | 'rune';

/** An enemy's shot. */
export interface Bolt extends Shot {
  id: number;
  kind: BoltKind;
  owner: Kind;
  damage: number;
}

/** Two kinds do no damage: a lane warns of a rush, and a rift warns that something will appear. */
export type HazardKind = 'stomp' | 'spores' | 'fire' | 'frost' | 'lightning' | 'breath' | 'blast' | 'lane' | 'rift';

/** Marked ground. It is a telegraph from `markedAt`, and hurts from `strikesAt`. */
export interface Hazard extends Point {
  id: number;
  kind: HazardKind;
  /** Whose attack it is. Null for a warning that does no damage. */
  owner: Kind | null;
  radius: number;
  /** From its place to the far end of a lane or a breath. */
  reachX: number;
  reachY: number;
  damage: number;
  markedAt: number;
  strikesAt: number;
  endsAt: number;
}

export interface Pickup extends Point {
  id: number;
  kind: 'gem' | 'heart' | 'magnet';
  xp: number;
  flying: boolean;
}

export type EffectKind =
  'damage' | 'death' | 'block' | 'heal' | 'strengthen' | 'splash' | 'arc' | 'spike' | 'beam' | 'collapse';

/** Only the view reads these. */
export interface Effect extends Point {
  id: number;
  kind: EffectKind;
  /** A radius, or the damage dealt. */
  size: number;
  toX: number;
  toY: number;
  shownAt: number;
}

/** An announcement: the type of an event, and what it was about. */
export interface Notice {
  type: string;
  subject: string;
  shownAt: number;
}

export type Source = 'trickle' | 'wave' | 'elite' | 'boss' | 'summon' | 'command';

/** A wave whose enemies are still appearing. */
export interface Wave {
  id: number;
  name: WaveName;
  source: Source;
  bearing: number;
  origin: Point;
  startedAt: number;
  spawned: number;
  /** The kinds that a mixed wave has yet to send. */
  bag: EnemyName[];
}

export interface Agenda {
  /**
   * The number of the next boss, counted from the start of the run. It decides which boss comes, and at which minute.
   */
  nextBoss: number;
  /** The scheduled boss whose fall wins the run, or 0. */
  lastBossId: number;
  wavesThisPhase: number;
  elitesSpawned: number;
  /** The last scheduled elite. */
  eliteId: number;
  /** The trickle spawns each time that this reaches 1. */
  trickle: number;
}

export type Upgrade =
  { spell: SpellName; level: number } | { stat: StatName; level: number } | { evolution: SpellName };

/** What the title, a level-up or a victory offers. */
export type Choice = Upgrade | { mode: ModeName } | { goesOn: boolean };

/** Who hurt the mage, and with what: the enemy's kind again for its touch, or a hazard's or a bolt's. */
export interface Blow {
  enemy: Kind;
  by: string;
}

export interface World {
  invulnerable: boolean;
  autoplayMenus: boolean;
  horde?: true;
  mode: ModeName;
  /** The run clock, which the director follows and `skip_to_phase` sets. */
  clockTicks: number;
  /** Ticks of play. It stops with the run clock but never jumps, so combat is timed by it. */
  playTicks: number;
  nextId: number;
  kills: number;
  bossesDefeated: number;
  /** The score of a rush. */
  points: number;
  hasWon: boolean;
  lastBlow: Blow | null;
  damageBySpell: Record<SpellName, number>;
  agenda: Agenda;
  waves: Wave[];
  player: Player;
  menu: Menu<Choice>;
  enemies: Enemy[];
  shots: SpellShot[];
  bolts: Bolt[];
  hazards: Hazard[];
  pickups: Pickup[];
  effects: Effect[];
  notices: Notice[];
}

export function createWorld({ setup }: InitContext<Setup>): World {
  const mode = setup.rush ? 'rush' : 'classic';
  return {
    invulnerable: setup.invulnerable ?? false,
    autoplayMenus: setup.autoplayMenus ?? false,
    ...(setup.horde && { horde: true }),
    mode,
    clockTicks: 0,
    playTicks: 0,
    nextId: 1,
    kills: 0,
    bossesDefeated: 0,
    points: 0,
    hasWon: false,
    lastBlow: null,
    damageBySpell: Object.fromEntries(SPELL_NAMES.map((spell) => [spell, 0])) as Record<SpellName, number>,
    agenda: {
      nextBoss: 0,
      lastBossId: 0,
      wavesThisPhase: 0,
      elitesSpawned: 0,
      eliteId: 0,
      trickle: 0,
    },
    waves: [],
    player: {
      x: 0,
      y: 0,
      vx: 0,
      vy: 0,
      facesLeft: false,
      hp: PLAYER.hp,
      level: 1,
      xp: 0,
      hurtAt: LONG_AGO,
      slowUntil: 0,
      poisonUntil: 0,
      spells: [{ name: 'ice_wand', level: MODES[mode].firstSpellLevel, isEvolved: false, readyAt: 0 }],
      stats: { power: 0, haste: 0, area: 0, vitality: 0, recovery: 0, armour: 0, swiftness: 0, magnet: 0 },
    },
    menu: setup.autoplayMenus
      ? { choices: [], cursor: 0 }
      : { choices: MODE_NAMES.map((name) => ({ mode: name })), cursor: MODE_NAMES.indexOf(mode) },
    enemies: [],
    shots: [],
    bolts: [],
    hazards: [],
    pickups: [],
    effects: [],
    notices: [],
  };
}
