import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { crashingView, serveCrashes } from '../support/crashes.ts';
import { button, result, untilReady, untilVerified } from '../support/playing.ts';
import { toyGame } from '../support/toy-game.ts';

const visitors = useBrowser();

test("a view's crash on the play page is stored with its tick, file and line, and the run still counts", async () => {
  const rules = toyGame({}).replace('over: false', 'over: world.x === 9');
  const folder = scratchFolder({ 'game.ts': rules, 'view.ts': crashingView('world.x === 9') });
  const server = await serveCrashes({ games: [join(folder, 'game.ts')] });
  const page = await visitors.open(`${server.url}/play/toy`);
  await untilReady(page);
  // Only the last tick crashes, which is drawn just before the file is closed.
  await page.keyboard.down('ArrowRight');
  const id = await untilVerified(page);
  const { ticks, viewCrash, problem, unranked } = await server.settled(id);
  const place = expect.stringMatching(/^drawHat \(view\.ts:2:\d+\)$/);
  expect(viewCrash).toEqual({ tick: ticks, message: expect.stringContaining("(reading 'colour')"), place });
  expect([problem, unranked]).toEqual([expect.stringContaining(`tick ${ticks} in drawHat (view.ts:2:`), null]);
  await result(page).getByText('The view crashed').waitFor();

  const [group] = await server.groups();
  expect(group).toMatchObject({ kind: 'view', count: 1, place, example: { id } });
  await page.goto(group.example.url);
  await page
    .locator(`rt-stage [data-tick="${ticks - 1}"]`)
    .first()
    .waitFor();
  await button(page, 'Go to the crash').click();
  await page.getByText(`The view failed to draw tick ${ticks}`).first().waitFor();
});
