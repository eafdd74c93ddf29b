// The part of spellloop.ts that runs in the page: live play's own tick and picture, on a recorded log.
import { Recorder } from '../../engine/recorder.ts';
import { Cursor } from '../../engine/replay/cursor.ts';
import game from '../../machines/spellloop/game.ts';
import view from '../../viewer/games/spellloop/view.ts';
import { paint } from '../../viewer/stage/picture.ts';

/** Plays on from the keyframe, one tick a frame, and gives the milliseconds of each tick and of its drawing. */
export async function playLive({ replay, keyframe, width }) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width,
    height: Math.round((width * view.height) / view.width),
  });
  document.body.append(canvas);
  const recorder = Recorder.branch(game, replay, keyframe);
  const cursor = new Cursor(game, replay, recorder.ticks, recorder.simulation.inputs);
  const frames = [];
  while (recorder.ticks < replay.ticks) {
    await new Promise(requestAnimationFrame);
    cursor.next();
    const began = performance.now();
    recorder.tick(cursor.inputs, cursor.commands);
    const ticked = performance.now();
    paint(canvas, { view, images: {} }, recorder.simulation.peek());
    const called = performance.now();
    // Reading a pixel makes the browser finish the drawing now, so that it is counted.
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
    frames.push({ tick: ticked - began, draw: performance.now() - ticked, script: called - began });
  }
  return { frames, checkpoint: recorder.replay.checkpoints.at(-1) };
}
