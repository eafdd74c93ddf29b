// The part of spellloop.ts that runs in the page: live play's own tick and picture, on a recorded log.

import { recordBranch } from '../../engine/run/branch.ts';
import { Cursor } from '../../engine/run/cursor.ts';
import game from '../../machines/spellloop/game.ts';
import { LiveTicker } from '../../viewer/client/live-ticker.ts';
import { drawSprite, fillCircle, sprite } from '../../viewer/games/shared/index.ts';
import gameView from '../../viewer/games/spellloop/view.ts';
import { frameOf, paint } from '../../viewer/stage/picture.ts';

/** The least that any view could draw: one colour, and for each enemy one ready picture of the commonest size. */
function plainestView() {
  const dot = sprite(44, (canvas) => fillCircle(canvas, 0, 0, 18, '#c84'));
  const draw = (canvas, { world: { player, enemies }, scale }) => {
    canvas.fillRect(0, 0, gameView.width, gameView.height);
    canvas.setTransform(scale, 0, 0, scale, 0, 0);
    canvas.imageSmoothingEnabled = false;
    const [left, top] = [player.x - gameView.width / 2, player.y - gameView.height / 2];
    for (const { x, y } of enemies) drawSprite(canvas, dot, x - left, y - top, scale);
  };
  return { ...gameView, draw };
}

/** Plays on from the keyframe, one tick a frame, and gives the milliseconds of each tick and of its drawing. */
export async function playLive({ replay, keyframe, width, isPlainest }) {
  const view = isPlainest ? plainestView() : gameView;
  const canvas = Object.assign(document.createElement('canvas'), {
    width,
    height: Math.round((width * view.height) / view.width),
  });
  document.body.append(canvas);
  const recorder = recordBranch(game, replay, keyframe);
  const ticker = new LiveTicker(recorder);
  const cursor = new Cursor(game, replay, recorder.ticks, recorder.simulation.inputs);
  const frames = [];
  while (recorder.ticks < replay.ticks) {
    await new Promise(requestAnimationFrame);
    cursor.next();
    const began = performance.now();
    ticker.tick(cursor.inputs, cursor.commands);
    const ticked = performance.now();
    paint(canvas, view, frameOf(ticker.state, { images: {} }, canvas.width / view.width));
    const called = performance.now();
    // Reading a pixel makes the browser finish the drawing now, so that it is counted.
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
    frames.push({ tick: ticked - began, draw: performance.now() - ticked, script: called - began });
  }
  return { frames, checkpoint: recorder.replay.checkpoints.at(-1) };
}
