import { expect, test, vi } from 'vitest';
import { Playhead } from '../../../viewer/parts/transport/playhead.ts';

vi.stubGlobal('requestAnimationFrame', () => 0);
vi.stubGlobal('cancelAnimationFrame', () => {});

function playing(lastTick = 100_000) {
  const playhead = new Playhead(60, lastTick);
  playhead.play();
  return playhead;
}

test.each([60, 120, 144])('play runs at the same speed on a %i Hz screen', (hertz) => {
  for (const speed of [0.25, 1, 64]) {
    const playhead = playing();
    playhead.setSpeed(speed);
    for (let frame = 0; frame < 4 * hertz; frame++) playhead.elapse(1000 / hertz);
    expect(playhead.tick).toBe(240 * speed);
  }
});

test('returning to a hidden tab causes no leap', () => {
  const playhead = playing();
  playhead.elapse(600_000);
  expect(playhead.tick).toBe(15);
});

test('play waits for indexing and for a live replay, and stops at a real end', () => {
  const playhead = playing();
  playhead.setExtent(10, 4);
  playhead.elapse(250);
  expect(playhead).toMatchObject({ tick: 4, playing: true });
  playhead.setExtent(10, 10, true);
  playhead.elapse(250);
  expect(playhead).toMatchObject({ tick: 10, playing: true });
  playhead.setExtent(12);
  playhead.elapse(250);
  expect(playhead).toMatchObject({ tick: 12, playing: false });
});

test.each([
  [false, [1, 2, 3, 0, 1]],
  [true, [2, 1, 0, 3, 2]],
])('a loop over the whole replay goes round (reverse: %s)', (reverse, expected) => {
  const playhead = new Playhead(60, 3);
  playhead.setLoop({ from: 9, to: 0 });
  playhead.play(reverse);
  const ticks = expected.map(() => {
    playhead.elapse(1000 / 60);
    return playhead.playing && playhead.tick;
  });
  expect(ticks).toEqual(expected);
});

test('controls wait out a lone jump and are then told, but follow a drag at once', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  const playhead = new Playhead(60, 1000);
  const shown = [];
  playhead.addEventListener('change', () => playhead.settling || shown.push(playhead.tick));
  for (const tick of [100, 110, 120]) {
    playhead.seek(tick);
    shown.push('moved');
    vi.advanceTimersByTime(30);
  }
  vi.useRealTimers();
  expect(shown).toEqual(['moved', 100, 110, 'moved', 120, 'moved']);
});
