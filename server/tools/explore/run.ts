import { RetickError, RuleError, type Tree } from '../../../engine/base/index.ts';
import { checkSeats, type Move, NO_COMMANDS, withMoves } from '../../../engine/game/index.ts';
import { createRandom, type Random } from '../../../engine/numbers/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { prepareGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type Find, type Kept, type Known, learn, promiseOf } from './archive.ts';
import { Camps, type Manner } from './camps.ts';
import type { Feature } from './features.ts';
import { MarkedRules, type Marks } from './marked.ts';
import { sampleCommands, samplePresence, sampleStart } from './sample.ts';
import { botWithBursts, drawStyle, openingStyle, type Players, type Style, stylePlayers } from './styles.ts';
import { type Play, Trail } from './trail.ts';

export interface RunOptions {
  readonly seed: number;
  /** The most ticks that one run plays, and so the longest that a script gets. */
  readonly ticks: number;
  /** Fields that every run's setup has. */
  readonly setup?: Tree;
  /** By default the runs take turns at each number that the game allows. */
  readonly players?: number | undefined;
  /** Whether a false invariant ends a run, as a failing rule does. */
  readonly checksInvariants: boolean;
}

export interface RunPlan extends RunOptions {
  readonly cartridge: Cartridge;
  /** Picks the kind of play, so that consecutive runs differ. */
  readonly run: number;
  readonly known: Known;
  /** Kept input to go on from. */
  readonly from: Kept | undefined;
}

export interface RunResult {
  readonly ticks: number;
  readonly invariants: number;
  readonly marks: Marks;
  /** The run's last play, and before it each one that reached something new. */
  readonly plays: readonly Play[];
  /** Whether a rule or an invariant failed on the last tick of the last play. */
  readonly failed: boolean;
  readonly finds: readonly Find[];
  readonly seen: ReadonlySet<Feature>;
}

/** How long a try goes on after its last news. Most are short, since one wrong button often spoils all that follows. */
const PATIENCE_TICKS = [4, 8, 8, 16, 16, 32, 64, 256];

export const runTask: Task<RunPlan, RunResult> = defineTask(import.meta.url, 'runTask', (plan) => new Run(plan).play());

/**
 * One run of seeded play. Half of the runs use the game's own bot, which gets further than random input. Half of each
 * kind also vary the setup, send commands and let players leave.
 */
class Run {
  private readonly plan: RunPlan;
  private readonly random: Random;
  private readonly trail: Trail;
  private readonly meddles: boolean;
  private readonly bot: string | undefined;
  private readonly plays: Play[] = [];
  private readonly finds: Find[] = [];
  private readonly seen = new Set<Feature>();
  /** What the current tick has reached. */
  private reached: Feature[] = [];
  private ticks = 0;

  constructor(plan: RunPlan) {
    this.plan = plan;
    this.random = createRandom(plan.seed, 'explore', plan.run);
    this.trail = new Trail(MarkedRules.of(plan.cartridge), (feature) => this.reached.push(feature));
    this.meddles = plan.run % 4 >= 2;
    const ownBots = Object.keys(this.trail.game.bots).filter((name) => name !== 'random');
    this.bot = plan.run % 2 === 1 && ownBots.length > 0 ? this.random.pick(ownBots) : undefined;
  }

  async play(): Promise<RunResult> {
    const { trail, plan, finds, seen } = this;
    await prepareGame(trail.game);
    let failed: boolean;
    try {
      trail.begin(
        plan.from?.script ?? { ...sampleStart(trail.game, this.random, this.meddles, plan.setup), ...this.seats() },
      );
      this.ticks = trail.script.ticks;
      this.takeNews();
      failed = this.breaksInvariant() || (plan.from ? this.goOn(plan.from.promise) : this.playStraight());
    } catch (error) {
      // The caller plays the script, hits the same error, and reports it.
      if (!(error instanceof RuleError)) throw error;
      failed = true;
    } finally {
      trail.simulation?.dispose();
    }
    const invariants = Object.keys(trail.game.invariants).length;
    return {
      ticks: this.ticks,
      invariants,
      marks: trail.allMarks,
      plays: [...this.plays, trail.play],
      failed,
      finds,
      seen,
    };
  }

  /** The turn slips every few runs, so that each kind of play meets each number. */
  private seats(): { players?: number } {
    const { game } = this.trail;
    const { min, max } = game.seats;
    const { run, players = min + ((run + (run >> 2) + (run >> 4)) % (max - min + 1)) } = this.plan;
    checkSeats(game, players);
    return min < max ? { players } : {};
  }

  private playStraight(): boolean {
    const { seed, run } = this.plan;
    const { game } = this.trail;
    return this.walk(this.players(openingStyle(game, seed, run) ?? drawStyle(game, this.random), this.bot), Infinity);
  }

  /** Makes many short tries. Each starts from the kept input's end, or from where an earlier try reached something new. */
  private goOn(promise: number): boolean {
    const { trail, random } = this;
    const camps = new Camps({ camp: trail.camp(), promise });
    for (;;) {
      const { camp, manner: proven } = camps.choose(random);
      const manner = this.drawManner(proven);
      const findCount = this.finds.length;
      trail.returnTo(camp);
      if (this.tryOnce(manner, (promise) => camps.add({ camp: trail.camp(), promise, manner }))) return true;
      if (this.ticks >= this.plan.ticks) return false;
      if (this.finds.length > findCount) this.plays.push(trail.play);
    }
  }

  /** What opened one gate is likely to open the next, though with other buttons. */
  private drawManner(proven: Manner | undefined): Manner {
    const { random } = this;
    const style = drawStyle(this.trail.game, random);
    if (proven && random.chance(0.6)) return { ...proven, style: { ...proven.style, controls: style.controls } };
    const bot = random.chance(0.5) ? this.bot : undefined;
    return { style, bot, patience: bot ? PATIENCE_TICKS.at(-1)! : random.pick(PATIENCE_TICKS) };
  }

  private tryOnce({ style, bot, patience }: Manner, onNews: (promise: number) => void): boolean {
    const { ticks } = this;
    try {
      return this.walk(this.players(style, bot), patience, onNews);
    } catch (error) {
      // A bot may count on having seen the game from its start.
      if (!(bot && error instanceof RetickError && error.code === 'bad_game')) throw error;
      return false;
    } finally {
      // A try that played nothing still counts, or the run might never end.
      this.ticks = Math.max(this.ticks, Math.min(ticks + 1, this.plan.ticks));
    }
  }

  /** Says whether it stopped at a false invariant. */
  private walk(players: Players, patience: number, onNews?: (promise: number) => void): boolean {
    const { trail } = this;
    for (let quiet = 0; quiet < patience && this.ticks < this.plan.ticks && !trail.isOver; quiet++) {
      const moves: Move[] = [];
      const inputs = trail.aside((simulation) => players(simulation, moves));
      this.ticks += 1;
      const commands = this.meddles
        ? [...samplePresence(trail.simulation, this.random), ...sampleCommands(trail.game, this.random)]
        : NO_COMMANDS;
      trail.next(inputs, withMoves(commands, moves));
      if (this.breaksInvariant()) return true;
      const promise = this.takeNews();
      if (promise === 0) continue;
      quiet = -1;
      onNews?.(promise);
    }
    trail.simulation.check();
    return false;
  }

  /** Keeps what is new among what this tick reached, and says how promising the best of it is. */
  private takeNews(): number {
    const { known, ticks } = this.plan;
    const { script, isOver } = this.trail;
    let promise = 0;
    for (const feature of this.reached) {
      this.seen.add(feature);
      // Nothing can go on from a game that is over, so that counts as reached with no time left.
      const tick = isOver ? ticks : script.ticks;
      if (!learn(known, feature, tick)) continue;
      this.finds.push({ feature, script, tick });
      if (!isOver) promise = Math.max(promise, promiseOf(known, feature));
    }
    this.reached = [];
    return promise;
  }

  private breaksInvariant(): boolean {
    const invariants = this.plan.checksInvariants ? Object.values(this.trail.game.invariants) : [];
    if (invariants.length === 0) return false;
    try {
      return this.trail.aside((simulation) =>
        simulation.read('An invariant', (world, machines) => invariants.some((holds) => !holds(world, machines))),
      );
    } catch {
      return true;
    }
  }

  private players(style: Style, bot: string | undefined): Players {
    const { game } = this.trail;
    const wild = stylePlayers(this.trail.simulation, style, this.random);
    return bot ? this.trail.aside(() => botWithBursts(game, bot, wild, this.random)) : wild;
  }
}
