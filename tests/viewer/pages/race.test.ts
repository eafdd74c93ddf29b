import { expect, test } from 'vitest';
import { seal } from '../../../engine/run/index.ts';
import { Ghost } from '../../../viewer/pages/play/race/ghost.ts';
import walk from '../../fixtures/play/walk/game.ts';

const entry = (tick: number, ...held: string[]) => ({ tick, player: 0, held });
/** It walks for 10 ticks, rests for 500, and then walks and jumps. */
const inputs = [entry(1, 'right'), entry(11, 'pause'), entry(12), entry(511, 'pause'), entry(512, 'right', 'jump')];
const { replay } = seal(walk, { game: 'walk', seed: 1, setup: {}, ticks: 600, inputs, commands: [] });

test('a ghost skips its own menus, and its splits do not count them', () => {
  const ghost = new Ghost(walk, replay);
  ghost.runTo(10, Infinity);
  expect(ghost.state).toMatchObject({ tick: 10, world: { x: 10 } });
  ghost.runTo(12, Infinity);
  expect(ghost.state).toMatchObject({ tick: 512, world: { x: 11 } });
  expect(ghost.clock.milestones).toMatchObject([{ type: 'jumped', tick: 12 }]);
  ghost.runTo(Infinity, Infinity);
  expect([ghost.isDone, ghost.isBroken, ghost.clock.ticks, ghost.scores[100]]).toEqual([true, false, 100, 99]);
});

test('a ghost stops where its replay desyncs', () => {
  const ghost = new Ghost(walk, { ...replay, checkpoints: replay.checkpoints.with(2, 0) });
  ghost.runTo(Infinity, Infinity);
  expect([ghost.isBroken, ghost.state.tick]).toEqual([true, 120]);
});
