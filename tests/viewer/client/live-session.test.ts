import { expect, test, vi } from 'vitest';
import { readReplay } from '../../../engine/replay/read.ts';
import { Recorder } from '../../../engine/run/recorder.ts';
import { verify } from '../../../engine/run/verify.ts';
import digdug from '../../../machines/digdug/game.ts';
import garden from '../../../machines/garden/game.ts';
import spellloop from '../../../machines/spellloop/game.ts';
import { LiveSession } from '../../../viewer/client/live-session.ts';
import walk from '../../fixtures/play/walk/game.ts';

function begin(game = walk) {
  const chunks: Uint8Array[] = [];
  const recorder = Recorder.start(game, { seed: 1 });
  const session = new LiveSession(recorder, { save: (bytes) => chunks.push(bytes), phaseChanged: () => {} });
  let frame = 0;
  return {
    session,
    recorder,
    chunks,
    saved: () => readReplay(Buffer.concat(chunks)).replay,
    pass(frames: number) {
      for (const last = frame + frames; frame < last; frame++) session.frame((frame * 1000) / 60);
    },
    tap(button: string) {
      for (const isDown of [true, false]) session.input.hold(0, button, 'key', isDown);
    },
  };
}

test('nothing is played or saved before the first input', () => {
  const { session, recorder, chunks, pass } = begin();
  pass(200);
  session.pause();
  session.end();
  expect([recorder.ticks, chunks.length]).toEqual([0, 0]);
});

test('what is saved is never more than about a second behind', () => {
  const { recorder, saved, pass, tap } = begin();
  tap('jump');
  pass(2);
  for (let frame = 0; frame < 200; frame++) {
    expect(recorder.ticks - saved().ticks).toBeLessThanOrEqual(61);
    pass(1);
  }
});

test('an idle game ticks only for input, and its pause replays', () => {
  const { session, recorder, saved, pass, tap } = begin();
  tap('pause');
  pass(300);
  expect([recorder.ticks, saved().ticks]).toEqual([2, 2]);
  tap('pause');
  tap('right');
  pass(30);
  session.end();
  expect(verify(walk, saved())).toMatchObject({ ok: true, ticks: 32, outcome: { score: 1 } });
});

test('a run that fills a replay is ended, and says so', () => {
  const { session, recorder, saved, pass, tap } = begin();
  tap('jump');
  pass(10);
  vi.spyOn(recorder, 'full', 'get').mockReturnValue(true);
  pass(1);
  expect(session.problem).toEqual({ kind: 'limit', message: expect.stringContaining(`tick ${recorder.ticks}`) });
  expect(saved().ending).toEqual({ reason: 'quit' });
});

test('confirm asks for a new run, but not straight after the end', () => {
  const { session, pass, tap } = begin();
  session.onRestart = vi.fn();
  tap('confirm');
  pass(30);
  tap('confirm');
  expect([session.phase, session.onRestart.mock.calls.length]).toEqual(['ended', 0]);
  pass(90);
  tap('confirm');
  expect(session.onRestart).toHaveBeenCalledOnce();
});

test.each([digdug, garden, spellloop])(
  'looking around the title screen of $id saves nothing, and starting saves it all',
  (game) => {
    const { session, recorder, chunks, saved, pass, tap } = begin(game);
    for (const button of ['down', 'up', 'left']) tap(button);
    pass(100);
    session.pause();
    expect([recorder.ticks > 0, chunks.length]).toEqual([true, 0]);
    tap('confirm');
    pass(5);
    tap('confirm');
    pass(5);
    session.end();
    expect(verify(game, saved())).toMatchObject({ ok: true, ticks: recorder.ticks });
  },
);

test('a game that goes on waiting for input is saved once it scores, or after a few presses', () => {
  const chunksAfter = (buttons: string[]) => {
    const { chunks, pass, tap } = begin({ ...walk, idle: (world) => !world.done });
    for (const button of buttons) tap(button);
    pass(100);
    return chunks.length > 0;
  };
  expect([['up'], ['right'], Array(9).fill('up')].map(chunksAfter)).toEqual([false, true, true]);
});

test.each([
  ['its game is always idle', () => true, 'pause'],
  ['its player ends it', (world) => !world.done, 'finish'],
])('a run of one press is saved if %s', (_, idle, action) => {
  const { session, saved, pass, tap } = begin({ ...walk, idle });
  tap('up');
  pass(10);
  session[action]();
  expect(saved().ticks).toBe(2);
});
