import { botPlayers } from '../../../engine/run/bots.ts';
import { Recorder } from '../../../engine/run/recorder.ts';
import game from '../../../machines/spellloop/game.ts';

export { game };

export const PRACTICE = { invulnerable: true, autoplayMenus: true };

/** A run in fast mode, whose world a test may arrange between ticks. */
export class Run {
  events = [];
  /** Called after each tick. */
  afterTick = () => {};

  constructor({ seed = 1, setup = PRACTICE, bot = undefined } = {}) {
    this.recorder = Recorder.start(game, { seed, setup, mode: 'fast', checkEveryTick: false });
    this.bot = bot && botPlayers(game, bot, seed);
    this.events.push(...this.recorder.simulation.events);
  }

  get world() {
    return this.recorder.simulation.world;
  }

  get machines() {
    return this.recorder.simulation.machines;
  }

  get player() {
    return this.world.player;
  }

  tick(input = {}, commands = []) {
    this.events.push(...this.recorder.tick(this.bot ? this.bot(this.recorder.simulation) : [input], commands));
    this.afterTick();
    return this;
  }

  command(name, ...args) {
    return this.tick({}, [{ name, args }]);
  }

  move(name, ...args) {
    return this.tick({}, [{ player: 0, name, args }]);
  }

  /** Makes the director's timers in these regions fall due at these seconds of play. */
  setTimers(secondsByRegion) {
    const { states } = this.recorder.simulation.ticker.machines;
    const director = states.get('director');
    const timers = director.timers.map((timer) => {
      const region = Object.keys(secondsByRegion).find((name) => timer.event.type.includes(`).${name}.`));
      return region ? { ...timer, due: secondsByRegion[region] * 60 } : timer;
    });
    states.set('director', { ...director, timers: timers.sort((a, b) => a.due - b.due) });
    return this;
  }

  /** Nothing on the timetable comes any more. */
  dropTimetable() {
    return this.setTimers({ phase: 1e9, event: 1e9, boss: 1e9, elite: 1e9, wave: 1e9 });
  }

  play(ticks, input = {}) {
    for (let done = 0; done < ticks; done++) this.tick(input);
    return this;
  }

  /** Plays until the run clock shows this many seconds. */
  playTo(seconds, input = {}) {
    while (this.world.clockTicks < seconds * 60) this.tick(input);
    return this;
  }

  until(isMet, input = {}, maxTicks = 3600) {
    for (let done = 0; !isMet(); done++) {
      if (done === maxTicks) throw new Error(`Not met within ${maxTicks} ticks: ${isMet}`);
      this.tick(input);
    }
    return this;
  }

  of(type, fields = {}) {
    const wanted = Object.entries(fields);
    return this.events.filter((event) => event.type === type && wanted.every(([key, value]) => event[key] === value));
  }

  /** From now on each enemy that `spare` does not keep dies on the tick after it appears, so no limit is ever met. */
  mow(spare = () => false) {
    this.afterTick = () => {
      for (const enemy of this.world.enemies) if (!spare(enemy)) enemy.hp = 0;
      this.world.pickups.length = 0;
    };
    return this;
  }

  disarm() {
    this.player.spells.length = 0;
    return this;
  }

  /** Spawns by command, and returns the enemy. */
  spawn(kind, x, y = 0, command = 'spawn_specific_enemy') {
    this.command(command, kind, { x, y });
    const { id } = this.of('enemy_spawned', { source: 'command' }).at(-1);
    return this.world.enemies.find((enemy) => enemy.id === id);
  }

  /** An enemy that stands still, does nothing and takes long to kill. */
  dummy(x, y = 0, kind = 'esqueleto_aprendiz') {
    return Object.assign(this.spawn(kind, x, y), { x, y, hp: 1000, stunUntil: 1e6 });
  }

  learn(name, level = 1, isEvolved = false) {
    this.player.spells.push({ name, level, isEvolved, readyAt: 0 });
    return this;
  }
}

/** An empty field: the director spawns nothing, and the mage has no spell and can be hurt. */
export function arena(seed = 1) {
  const run = new Run({ seed, setup: { autoplayMenus: true } }).disarm();
  run.world.agenda.trickle = -1e6;
  return run.dropTimetable();
}

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
