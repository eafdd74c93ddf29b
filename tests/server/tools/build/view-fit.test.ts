import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFrozen } from '../../../../server/cartridges/frozen.ts';
import { SHIPPED_GAMES } from '../../../../server/cartridges/source.ts';
import { keepCartridge } from '../../../../server/cli/common/cartridges.ts';
import { Pool } from '../../../../server/pool/pool.ts';
import { openStore } from '../../../../server/service/store/store.ts';
import { buildCartridge } from '../../../../server/tools/build/build.ts';
import { findUnknownFields } from '../../../../server/tools/build/unknown-fields.ts';
import { fitView, freezeCartridge } from '../../../../server/tools/build/view-fit.ts';
import { CLIMB, scratchFolder } from '../../../support/cli.ts';
import { viewThatDraws } from '../../../support/toy-game.ts';

const pool = new Pool({ threads: 1 });
const drawing = (expression) =>
  buildCartridge(scratchFolder({ 'game.ts': readFileSync(CLIMB), 'view.ts': viewThatDraws(expression) }), pool);

test.for([
  ['world.fuel.left', /tick 0 .* fails: Cannot read/],
  ['tick > 1e6 ? world.fuel.left : 0', /reads fuel/],
  ['(({ lives }) => (lives > 0 ? "on" : "over"))(world)', /reads lives/],
  ['tick > 100 ? world.score * 2 : 0', /tick 120 .* passes NaN to fillText/],
])('a view that draws %s leaves the earlier one in place', async ([expression, reason]) => {
  const [earlier, built] = await Promise.all([drawing('world.height'), drawing(expression)]);
  expect(await fitView(pool, built, earlier)).toMatchObject({
    cartridge: { view: earlier.view },
    misfit: expect.stringMatching(reason),
  });
});

test.for([
  ['world.height', 'world.coins.toFixed(1) + canvas.measureText("a").fontBoundingBoxAscent + { gap: 2 }.gap'],
  ['world.fuel.left', 'world.shield ?? 0'],
  ['document.title', 'document.title + 1'],
])('a view that drew %s is replaced by a redraw that is no worse', async (expressions) => {
  const [earlier, built] = await Promise.all(expressions.map(drawing));
  expect(await fitView(pool, built, earlier)).toEqual({ cartridge: built });
});

test.for([
  ['({ world }) => element.classList.toggle("up", world.height)', undefined],
  ['({ world }) => world.fuel', /reads fuel,/],
  ['({ world: { height, lives } }) => height + lives', /reads lives,/],
  ['({ world }) => { const { coins, shield } = world; return coins + shield; }', /reads shield,/],
])('a mounted view is read and never run, here with %s', async ([draw, reason]) => {
  const view = `document.title = ''; export default { width: 80, height: 40, mount: (element) => ({ draw: ${draw} }) };`;
  const built = await buildCartridge(scratchFolder({ 'game.ts': readFileSync(CLIMB), 'view.ts': view }), pool);
  const { misfit } = await fitView(pool, built, await drawing('world.height'));
  expect(misfit).toEqual(reason && expect.stringMatching(reason));
});

test.for(SHIPPED_GAMES)('nothing that the view of %s reads is taken for a missing field', async (game) => {
  const { view, rules } = await buildCartridge(game, pool);
  expect(await findUnknownFields(view, [rules])).toEqual([]);
});

test('a frozen cartridge, and one in the data folder, keep a view that fits', async () => {
  const [first, ahead, redrawn] = await Promise.all(['1', 'world.fuel.left', '2'].map(drawing));
  const data = scratchFolder();
  const folder = join(data, 'cartridges');
  const store = await openStore({ data });
  await store.cartridges.put(first, { title: 'Climb', served: true }).finally(store.close);
  await keepCartridge(ahead, data);
  expect((await findFrozen(folder, first)).view).toBe(first.view);
  for (const cartridge of [redrawn, ahead]) {
    await freezeCartridge(folder, cartridge);
    expect((await findFrozen(folder, first)).view).toBe(redrawn.view);
  }
});
