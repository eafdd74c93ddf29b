import { record, verify } from 'retick';
import { expect, test } from 'vitest';
import digdug from '../../machines/digdug/game.ts';
import garden from '../../machines/garden/game.ts';
import spellloop from '../../machines/spellloop/game.ts';
import digdugView from '../../viewer/games/digdug/view.ts';
import gardenView from '../../viewer/games/garden/view.ts';
import spellloopView from '../../viewer/games/spellloop/view.ts';

const CASES = [
  { game: digdug, view: digdugView, bot: 'random', types: ['life_lost', 'rock_loosened'] },
  { game: garden, view: gardenView, bot: 'random', types: ['player_hurt', 'player_died', 'pest_killed', 'dashed'] },
  { game: spellloop, view: spellloopView, bot: 'random', types: ['player_hurt', 'player_died', 'enemy_defeated'] },
];

test.for(CASES)("$game.id's events say where they happened, within its view's map", ({ game, view, bot, types }) => {
  const { left, top, width, height } = view.map;
  const seen = new Set();
  for (let seed = 1; seed <= 12 && seen.size < types.length; seed++) {
    const { replay } = record(game, { seed, ticks: 9000, bot, setup: { autoplayMenus: true } });
    const onEvents = (events) => {
      for (const { type, x, y } of events.filter(({ type }) => types.includes(type))) {
        seen.add(type);
        expect([x > left, x < left + width, y > top, y < top + height], `${type} at ${x}, ${y}`).not.toContain(false);
      }
    };
    verify(game, replay, { onEvents });
  }
  expect([...seen].sort()).toEqual(types.toSorted());
});
