import type { Page } from 'playwright-core';
import { encodeFrom, encodeReplay, readReplay } from '../../engine/replay/index.ts';

export const HOSTILE = '</script><img src=x onerror="window.broken=1"><!-- $& é';

/** A small game with a view. `rule` runs at the end of each tick. */
export function raceGame({ id = 'race', rule = '', score = 'world.x' } = {}): string {
  return `import { defineGame } from 'retick';
export default defineGame({
  id: '${id}',
  version: 1,
  input: { buttons: ['right', 'horn'] },
  setup: { type: 'object', properties: { start: { type: 'integer' } } },
  milestones: ['gate_passed'],
  init: ({ random, setup }) => ({
    x: setup.start ?? 0,
    luck: random.int(0, 999),
    sign: ${JSON.stringify(HOSTILE)},
    birds: Array.from({ length: 200 }, (_, id) => ({ id, hp: 3 + id })),
  }),
  tick(world, { tick, inputs, emit }) {
    if (inputs[0].right && ++world.x % 100 === 0) emit({ type: 'gate_passed' });
    ${rule}
  },
  outcome: (world) => ({ score: ${score}, over: false }),
});
`;
}

/** A red picture from a PNG, with a white runner ten units wide whose place is the world's x. */
export const RACE_VIEW = `import { defineView } from 'retick/view';
import ground from './ground.png';
export default defineView({
  width: 640,
  height: 360,
  images: { ground },
  draw(canvas, { world, images }) {
    canvas.drawImage(images.ground, 0, 0, 640, 360);
    canvas.fillStyle = '#fff';
    canvas.fillRect(world.x, 0, 10, 360);
  },
});
`;

export async function redPng(): Promise<Uint8Array> {
  const canvas = (await import('@napi-rs/canvas')).createCanvas(4, 4);
  Object.assign(canvas.getContext('2d'), { fillStyle: '#f00' }).fillRect(0, 0, 4, 4);
  return canvas.toBuffer('image/png');
}

/** A file that breaks off inside the chunk after a tick, which must be a whole second. */
export function cutAfter(file: Uint8Array, tick: number): Buffer {
  const { ending: _ending, ...replay } = readReplay(file).replay;
  const inputs = replay.inputs.filter((entry) => entry.tick <= tick);
  const start = { ...replay, ticks: tick, inputs, checkpoints: replay.checkpoints.slice(0, tick / 60 + 1) };
  return Buffer.concat([encodeReplay(start), encodeFrom(replay, tick).subarray(0, 5)]);
}

/** The colour that the picture of this name has at a place in game units. */
export function colourAt(page: Page, name: string | RegExp, x: number): Promise<number[]> {
  return page.getByRole('img', { name }).evaluate((canvas, x) => {
    const { data } = canvas.getContext('2d').getImageData((x / 640) * canvas.width, canvas.height / 2, 1, 1);
    return [...data].slice(0, 3);
  }, x);
}

/** A table's body, cell by cell, without the cells that hold only buttons. */
export function rowsOf(page: Page, name: string): Promise<string[][]> {
  return page
    .getByRole('table', { name })
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.replace(/\s+/g, ' ').trim()).filter(Boolean)),
    );
}
