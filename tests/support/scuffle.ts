// A light game for one to four, in which every input, move, join and leave changes the state for good.
import { defineGame } from 'retick';

export const rules = {
  id: 'scuffle',
  version: 1,
  players: { min: 1, max: 4 },
  input: { buttons: ['left', 'right', 'hit'], axes: { aim: { min: -8, max: 8 } } },
  setup: { type: 'object', properties: { goal: { type: 'integer', default: 0 } } },
  moves: {
    say: {
      args: [{ type: 'string', maxLength: 12 }],
      run(world, { player }, word) {
        world.said[player] = [...world.said[player], word].slice(-50);
      },
    },
  },
  init: ({ players, setup }) => ({
    goal: setup.goal,
    hits: 0,
    wind: 0,
    fighters: Array.from({ length: players }, (_, id) => ({ id, x: id, trips: 0, isAway: false })),
    said: Array.from({ length: players }, () => []),
    marks: new Uint8Array(8),
    lastHit: new Map(),
  }),
  tick(world, { tick, inputs, pressed, random, emit }) {
    world.wind = random.range(-0.1, 0.1);
    for (const fighter of world.fighters) {
      const { left, right, aim } = inputs[fighter.id];
      fighter.x += Number(right) - Number(left) + aim / 16 + world.wind;
      if (!pressed[fighter.id].hit) continue;
      world.hits += 1;
      world.marks[random.int(0, 7)] += 1;
      world.lastHit.set(fighter.id, tick);
      emit({ type: `hit_by_${fighter.id}`, hits: world.hits });
    }
    if (tick % 20 === 0) emit({ type: 'bell', x: world.fighters[0].x });
  },
  onLeave(world, { player }) {
    world.fighters[player].isAway = true;
  },
  onJoin(world, { player }) {
    world.fighters[player].isAway = false;
    world.fighters[player].trips += 1;
  },
  outcome: (world) => ({ score: world.hits, over: world.goal > 0 && world.hits >= world.goal }),
};

export default defineGame(rules);
