import { expect, test } from 'vitest';
import { encodeFrom } from '../../../engine/replay/encode.ts';
import { isQuickToRead } from '../../../server/service/replays/quick-read.ts';
import { play } from '../../support/sessions.ts';

test('live chunks are read on the spot, but not as few bytes that unpack into many inputs', () => {
  const { chunks, replay } = play();
  expect(chunks.map(isQuickToRead)).toEqual([true, true, true, true]);
  const inputs = Array.from({ length: 6000 }, (_, index) => ({
    tick: 36_001 + index,
    player: 0,
    held: index % 2 ? [] : ['up'],
  }));
  const dense = encodeFrom({ ...replay, ticks: 42_000, inputs, checkpoints: new Array(701).fill(0) }, 36_000);
  expect([dense.length < 1024, isQuickToRead(dense)]).toEqual([true, false]);
});
