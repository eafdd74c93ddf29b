import { expect, test } from 'vitest';
import { Recorder } from '../../../engine/run/recorder.ts';
import { LiveSession } from '../../../viewer/client/live-session.ts';
import { linksNow } from '../../../viewer/pages/play/play-links.ts';
import walk from '../../fixtures/play/walk/game.ts';

test('on the fast path, links that write to the world cannot change the run', () => {
  const recorder = Recorder.start(walk, { seed: 1 });
  recorder.takeFastPath();
  const session = new LiveSession(recorder, { save: () => {}, phaseChanged: () => {} });
  const before = JSON.stringify(recorder.simulation.world);
  const link = { label: 'Earlier', replay: 'digest', tick: 3 };
  const links = (world) => {
    world.spoiled = true;
    return [link];
  };
  expect(linksNow(session, { view: { links }, images: {} })).toEqual([link]);
  expect(JSON.stringify(recorder.simulation.world)).toBe(before);
});
