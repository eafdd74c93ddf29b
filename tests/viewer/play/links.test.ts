import { expect, test } from 'vitest';
import { Recorder } from '../../../engine/recorder.ts';
import { linksNow } from '../../../viewer/play/play-links.ts';
import { Session } from '../../../viewer/play/session.ts';
import walk from '../../fixtures/play/walk/game.ts';

test('on the fast path, links that write to the world cannot change the run', () => {
  const recorder = Recorder.start(walk, { seed: 1 });
  recorder.takeFastPath();
  const session = new Session(recorder, { save: () => {}, phaseChanged: () => {} });
  const before = JSON.stringify(recorder.simulation.world);
  const link = { label: 'Earlier', replay: 'digest', tick: 3 };
  const links = (world) => {
    world.spoiled = true;
    return [link];
  };
  expect(linksNow(session, { view: { links }, images: {} })).toEqual([link]);
  expect(JSON.stringify(recorder.simulation.world)).toBe(before);
});
