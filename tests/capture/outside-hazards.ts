import { expect } from 'vitest';
import type { Hazard } from './hazards.ts';
import type { Held } from './rig.ts';

type OutsideHazard = Hazard & { first?(held: Pick<Held, 'page'>): Promise<unknown> };

/** Plays until the page has met all that it should, and a little longer. */
function hazard(page: string, state: object, first?: OutsideHazard['first']): OutsideHazard {
  const play = async (held: Held) => {
    await first?.(held);
    await expect.poll(async () => (await held.frames(3)).state, { interval: 1, timeout: 8000 }).toMatchObject(state);
  };
  return { page, state, play, first };
}

const WIDER_TEXT = `Object.defineProperty(TextMetrics.prototype, 'width', { get: () => 999 })`;

export const HAZARDS: OutsideHazard[] = [
  hazard('images', {
    polled: 'true,20,10',
    drawn: '0,128,0,255',
    'in the HTML': '12',
    innerHTML: '12',
    bitmap: '20',
    failed: '',
    cached: 'true',
  }),
  hazard('requests', {
    fetch: 'cavern',
    stream: 'true',
    absent: '404',
    posted: expect.stringMatching(/^200 \d+$/),
    xhr: '200 cavern',
    readyState: '4',
    sync: 'cavern',
  }),
  hazard('scripts', {
    async: '',
    first: '1 first.js',
    second: '2',
    failed: '',
    styled: 'rgb(0, 128, 128)',
    page: 'number',
  }),
  hazard('modules', { game: '', waited: '200', started: '', level: 'cavern' }),
  hazard('decoding', {
    streamed: '42',
    compiled: '42',
    read: 'saved',
    text: 'blob',
    picture: 'image/png',
    font: 'NetworkError',
    fonts: '',
    permission: expect.any(String),
  }),
  hazard(
    'sound',
    { playing: '0.2', 'element ended': '', element: '0.2,true', 'source ended': '', mixed: '4096', gain: '0' },
    (held) => held.page.keyboard.press('Space'),
  ),
  hazard('animations', {
    animationiteration: 'slide',
    animationend: 'slide',
    transitionend: 'opacity',
    fader: '0',
    finished: '',
    at: '0',
    early: [
      'runningfalse,runningfalse,runningfalse',
      'finishedtrue,runningfalse,finishedtrue',
      'finishedtrue,finishedtrue,finishedtrue',
      'finishedtrue,finishedtrue,runningfalse',
    ],
    rewound: expect.stringMatching(/^[1-9]/),
    old: ['webkitAnimationStart', 'webkitTransitionEnd', 'webkitAnimationEnd'],
  }),
  hazard('caused', {
    hashchange: expect.any(Number),
    popstate: expect.any(Number),
    select: expect.any(Number),
    selectionchange: expect.any(Number),
    volumechange: expect.any(Number),
    ratechange: expect.any(Number),
    keepsSize: true,
  }),
  hazard('ended', {
    heard: ['plain webkitTransitionEnd', 'both animationend', 'removed webkitAnimationEnd'],
    spent: ['animationiteration', 'webkitAnimationIteration', 'webkitAnimationEnd'],
    ends: 1,
    finishes: 1,
    ahead: 100,
    beyond: 1500,
    restarts: 5,
    replaced: ['first removed'],
    filling: ['kept', 'other', 'last'],
  }),
  {
    ...hazard('measures', {
      box: expect.any(String),
      resized: '0',
      seen: expect.stringMatching(/^true/),
      text: expect.any(String),
    }),
    watching: { prepare: (page) => page.addInitScript(WIDER_TEXT) },
  },
  hazard('workers', { bytes: '7,200', bitmap: '7', channel: 'hello', socket: '1006 3' }),
  hazard(
    'drag',
    { hovered: [true, 'card'], dropped: 'ace', effect: 'move', level: 1, hash: '#one' },
    async ({ page: { mouse } }) => {
      await mouse.move(50, 50);
      await mouse.down();
      await mouse.move(250, 50, { steps: 4 });
      await mouse.move(251, 50);
      await mouse.up();
    },
  ),
  hazard('sandbox', { hasCaches: false, saved: 'cavern', worked: 42, lateMs: expect.any(Number), rules: 1 }),
];
