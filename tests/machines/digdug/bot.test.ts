import { record, verify } from 'retick';
import { expect, test } from 'vitest';
import game from '../../../machines/digdug/game.ts';

test('the skilled bot wins all five rounds, with no more than 5 key changes a second', () => {
  const { replay, outcome } = record(game, { seed: 2, ticks: 20_000, bot: 'skilled' });
  expect(outcome).toMatchObject({ won: true, round: 5 });
  expect(replay.inputs.length / (replay.ticks / 60)).toBeLessThan(5);
  expect(replay.commands).toEqual([]);
});

test('a round plays the same under immer', () => {
  const { replay } = record(game, { seed: 3, ticks: 2400, bot: 'skilled' });
  expect(verify(game, replay, { engine: 'immer' })).toMatchObject({ ok: true, outcome: { round: 2 } });
});
