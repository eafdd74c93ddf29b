import { completeInputs } from '../../../engine/game/input.ts';
import { PRESENCE } from '../../../engine/game/presence.ts';
import { botPlayers } from '../../../engine/run/bots.ts';
import { Simulation } from '../../../engine/tick/simulation.ts';
import game from '../../../machines/garden/game.ts';
import { spawnPest } from '../../../machines/garden/pests/spawn.ts';
import { roomKey } from '../../../machines/garden/world.ts';

/** A run past its title, whose world a test may arrange between ticks. An input is player 0's, or a list by seat. */
export function startRun(setup = {}, seed = 1, players = 1) {
  const simulation = Simulation.start(game, { seed, setup, players });
  const events = [];
  const next = (input = {}, commands = []) => {
    events.push(...simulation.next(completeInputs(game.input, players, [input].flat()), commands));
  };
  const run = {
    simulation,
    world: simulation.world,
    player: simulation.world.players[0],
    players: simulation.world.players,
    machines: simulation.machines,
    /** The events of a type so far. */
    seen: (type) => events.filter((event) => event.type === type),
    isIn: (scene) => simulation.machines.matches('scene', scene),
    roomIs: (state) => simulation.machines.matches(roomKey(simulation.world.room), state),
    play(ticks, input = {}) {
      for (let tick = 0; tick < ticks; tick++) next(input);
    },
    press(button, seat = 0) {
      next(run.players.map((player) => ({ [button]: player.seat === seat })));
      next();
    },
    command: (name, ...args) => next({}, [{ name, args }]),
    presence: (seat, status) => run.command(PRESENCE, seat, status),
    /** Gives the ticks that it took. */
    until(isDone, input = {}, maxTicks = 3000) {
      for (let ticks = 0; ticks <= maxTicks; ticks++) {
        if (isDone()) return ticks;
        next(typeof input === 'function' ? input() : input);
      }
      throw new Error(`Seed ${seed}: still waiting after ${maxTicks} ticks for ${isDone}`);
    },
    /** Makes a bot's input for `until`. */
    bot(name) {
      const bots = botPlayers(game, name, seed);
      return () => bots(simulation);
    },
    /** A pest that has come up already, placed relative to the player. */
    pest(kind, dx, dy = 0, fields = {}) {
      const pest = spawnPest(run.world, kind, { x: run.player.x + dx, y: run.player.y + dy });
      return Object.assign(pest, { doing: 'moving', doingUntil: run.world.clock, ...fields });
    },
    /** A rooted pest that never attacks and takes long to die. */
    dummy: (dx, dy = 0) => run.pest('puffball', dx, dy, { hp: 1e5, mostHp: 1e5, doingUntil: 1e9 }),
    /** A still shot on top of a player. */
    shoot(seat = 0) {
      const { x, y } = run.players[seat];
      run.world.shots.push({
        id: run.world.nextId++,
        kind: 'spore',
        from: 'puffball',
        x,
        y,
        vx: 0,
        vy: 0,
        ticksLeft: 1,
      });
      next();
    },
  };
  run.press('confirm');
  return run;
}

/** The gardener at the middle of the start room's lawn, with no weapon. */
export function unarmedRun(setup = {}, seed = 1, players = 1) {
  const run = startRun(setup, seed, players);
  for (const { weapons } of run.players) weapons.length = 0;
  return run;
}

export const harmTo = (pest) => pest.mostHp - pest.hp;
