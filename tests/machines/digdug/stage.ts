import { completeInputs } from '../../../engine/game/input.ts';
import { Simulation } from '../../../engine/tick/simulation.ts';
import game from '../../../machines/digdug/game.ts';

/** Plays the game tick by tick, and checks its invariants after each. */
export class Run {
  events = [];

  constructor(options = {}) {
    this.simulation = Simulation.start(game, { seed: 1, ...options });
    this.events.push(...this.simulation.events);
  }

  get world() {
    return this.simulation.world;
  }

  get scene() {
    return this.simulation.machines.value('scene');
  }

  get cell() {
    return [this.world.player.x, this.world.player.y];
  }

  stateOf(entity) {
    return this.simulation.machines.value(`${entity.kind ? 'enemy' : 'rock'}${entity.id}`);
  }

  seen(type) {
    return this.events.filter((event) => event.type === type);
  }

  /** `keys` are the names of the buttons to hold, with spaces between. */
  hold(keys, ticks = 1, commands = []) {
    const input = Object.fromEntries(keys.split(' ').flatMap((key) => (key ? [[key, true]] : [])));
    for (let tick = 0; tick < ticks; tick++) {
      this.events.push(...this.simulation.next(completeInputs(game.input, 1, [input]), commands));
      this.simulation.check();
      for (const [name, holds] of Object.entries(game.invariants)) {
        if (!holds(this.world, this.simulation.machines)) throw new Error(`Broken: ${name}`);
      }
    }
    return this;
  }

  wait(ticks) {
    return this.hold('', ticks);
  }

  tap(key) {
    return this.hold(key).wait(1);
  }

  /** Returns how many ticks it took. */
  until(condition, keys = '') {
    for (let ticks = 1; ticks <= 2000; ticks++) {
      this.hold(keys);
      if (condition()) return ticks;
    }
    throw new Error(`It never happened: ${condition}`);
  }

  choose(item) {
    return this.hold('', 1, [{ name: 'choose', args: [item], player: 0 }]);
  }

  skipTo(round) {
    return this.hold('', 1, [{ name: 'skip_to_round', args: [round] }]);
  }
}

/**
 * A round in play on a drawn map, whose first character is at column `x` and row `y`, in solid earth.
 * `.` tunnel, `P` the player facing right, `O` Pooka, `F` Fygar, `R` rock, `b` bonus, `g` gem.
 * A Fygar walled up in a far corner keeps the round open, unless `alone` is set.
 */
export function stage(rows, { x = 10, y = 10, round = 1, alone = false, endless = false } = {}) {
  const run = new Run({ setup: { autoplayMenus: true, endless } }).skipTo(round);
  run.until(() => run.scene === 'playing');
  // A simulation lets others only read its machines, so the stage reaches past that.
  const { world, ticker } = run.simulation;
  const { machines } = ticker;
  const [enemy] = world.enemies;
  for (const key of machines.keys()) if (key !== 'scene') machines.stop(key);
  Object.assign(world, { enemies: [], rocks: [], pickups: [] });
  const earth = Array.from({ length: 20 }, () => Array(80).fill('#'));
  const put = (mark, cell) => {
    const id = world.nextId++;
    const mover = { id, ...cell, waitTicks: 0, stepTicks: 1 };
    if ('.POF'.includes(mark)) earth[cell.y - 3][cell.x] = ' ';
    if (mark === 'P') Object.assign(world.player, cell, { facing: 'right' });
    if (mark === 'b' || mark === 'g') world.pickups.push({ id, ...cell, kind: mark === 'b' ? 'bonus' : 'gem' });
    if (mark === 'R') {
      world.rocks.push({ ...mover, facing: 'down', chain: 0 });
      machines.start('rock', { key: `rock${id}` });
    }
    if (mark === 'O' || mark === 'F') {
      const kind = mark === 'O' ? 'pooka' : 'fygar';
      world.enemies.push({ ...enemy, ...mover, kind, facing: 'left', home: { ...cell } });
      machines.start(kind, { key: `enemy${id}` });
    }
  };
  put('.', { x: 40, y: 3 });
  for (const [down, row] of rows.entries()) {
    for (const [across, mark] of [...row].entries()) put(mark, { x: x + across, y: y + down });
  }
  if (!alone) put('F', { x: 79, y: 22 });
  world.earth = earth.map((row) => row.join(''));
  run.events = [];
  return run;
}
