import { isDeepStrictEqual } from 'node:util';
import { record } from 'retick';
import { expect, test } from 'vitest';
import { isTransition } from '../../engine/game/index.ts';
import { Playback } from '../../engine/run/index.ts';
import { readFrozenCartridges } from '../../server/cartridges/frozen.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { listGoldens, readGolden } from '../../server/tools/goldens/folder.ts';

// The rules that were written for engine 1. Later ones may rely on engine 2, where a delay sees the actions before it.
const FIRST_RULES = 'tests/fixtures/released/rules-1';
const cartridges = await readFrozenCartridges(`${FIRST_RULES}/cartridges`);
const GAMES = Object.fromEntries(cartridges.map((cartridge) => [cartridge.game, loadGame(cartridge)]));
const goldens = await Promise.all(listGoldens(FIRST_RULES).map(readGolden));

const look = ({ simulation }) => ({
  // `visited` is a set, in no particular order.
  events: simulation.events.map((event) =>
    isTransition(event) ? { ...event, visited: event.visited.toSorted() } : event,
  ),
  ...simulation.peek(),
});

/** The versions differ only in how they run a transition, so whole states are compared on the ticks that have one. */
function expectSamePlay(game, replay) {
  const [first, second] = [1, 2].map((engine) => Playback.start(game, { ...replay, engine }));
  expect([first.simulation.engine.version, second.simulation.engine.version]).toEqual([1, 2]);
  expect(look(second)).toEqual(look(first));
  for (let tick = 1; tick <= replay.ticks; tick++) {
    const events = [first.next(), second.next()];
    const isSame = events[0].some(isTransition)
      ? isDeepStrictEqual(look(first), look(second))
      : isDeepStrictEqual(...events);
    if (!isSame || tick === replay.ticks) expect(look(second)).toEqual(look(first));
  }
}

test.for(goldens.map(({ name, replay }) => [`${replay.game} ${name}`, replay] as const))(
  'the golden %s plays the same under engines 1 and 2',
  ([, replay]) => expectSamePlay(GAMES[replay.game], replay),
);

test.for(Object.keys(GAMES).flatMap((id) => ['skilled', 'random'].map((bot) => [id, bot])))(
  'a run of %s by the bot %s plays the same under engines 1 and 2',
  ([id, bot]) =>
    expectSamePlay(GAMES[id], record(GAMES[id], { seed: 41, ticks: 3000, bot, checkEveryTick: false }).replay),
);
