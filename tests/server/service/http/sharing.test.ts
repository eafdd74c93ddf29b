import { Canvas, loadImage } from '@napi-rs/canvas';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder, writeFiles } from '../../../support/cli.ts';
import { type Client, OWNER, startServer } from '../../../support/server.ts';

const SCRIPT = '{"game":"tide","seed":1,"ticks":100}';
const GAME = `import { defineGame } from 'retick';
export default defineGame({ id: 'tide', version: 1, title: 'Tide <b>', input: { buttons: ['up'] },
  init: () => ({ level: 0 }), tick(world) { world.level += 1; }, outcome: (world) => ({ score: world.level, over: false }) });`;
const VIEW = `import buoy from './buoy.png';
const sea = new Path2D('M0 0h1v50h-1z');
export default { width: 100, height: 50, images: { buoy }, draw(canvas, { world, images }) {
  const sky = new OffscreenCanvas(1, 1);
  Object.assign(sky.getContext('2d'), { fillStyle: '#ffffff' }).fillRect(0, 0, 1, 1);
  canvas.imageSmoothingEnabled = false;
  canvas.drawImage(sky, 0, 0, 100, 50);
  canvas.drawImage(images.buoy, 0, 0, 10, 10);
  canvas.translate(0, 20);
  canvas.scale(world.level, 1);
  canvas.fillStyle = '#0000ff';
  canvas.fill(sea);
} };`;

async function serveTide() {
  const buoy = new Canvas(2, 2);
  Object.assign(buoy.getContext('2d'), { fillStyle: '#ff0000' }).fillRect(0, 0, 2, 2);
  const folder = scratchFolder({ 'game.ts': GAME, 'view.ts': VIEW, 'buoy.png': buoy.encodeSync('png') });
  const server = await startServer({ games: [folder], shipped: false });
  onTestFinished(server.close);
  return { server, folder, id: (await server.settled(await server.upload(SCRIPT, OWNER))).id };
}

/** The colours at three places: on the buoy, and 30 and 70 units out to sea. */
async function colours(server: Client, id: string, query = '') {
  const image = await loadImage(await (await server.send(`/api/replays/${id}/picture.png${query}`)).arrayBuffer());
  const context = new Canvas(100, 50).getContext('2d');
  context.drawImage(image, 0, 0, 100, 50);
  return [
    [5, 5],
    [30, 40],
    [70, 40],
  ].map(([x, y]) => Buffer.from(context.getImageData(x!, y!, 1, 1).data).toString('hex', 0, 3));
}

test("the picture is the game's own view at that tick, and follows a change to the view", async () => {
  const { server, folder, id } = await serveTide();
  expect(await colours(server, id)).toEqual(['ff0000', '0000ff', 'ffffff']);
  expect(await colours(server, id, '?t=10')).toEqual(['ff0000', 'ffffff', 'ffffff']);
  expect(await colours(server, id, '?t=5000')).toEqual(['ff0000', '0000ff', '0000ff']);
  writeFiles(folder, { 'view.ts': VIEW.replace('#0000ff', '#00ff00') });
  await expect.poll(() => colours(server, id), { timeout: 60_000 }).toEqual(['ff0000', '00ff00', 'ffffff']);
});

test('a link carries preview tags, in which text stays text', async () => {
  const { server, id } = await serveTide();
  await server.edit(id, { title: '"></title><script>$& $` & more' });
  const page = await (await server.send(`/r/${id}?t=61`)).text();
  const title = '&quot;&gt;&lt;/title&gt;&lt;script&gt;$&amp; $` &amp; more';
  expect(page.match(/<title>.*?<\/title>/g)).toEqual([`<title>${title} · Retick</title>`]);
  expect(page).toContain(`<meta property="og:title" content="${title}">`);
  expect(page).toContain('content="Tide &lt;b&gt; · 0:01 · verified score 100 · opens at 0:01"');
  expect(page).toContain(`<meta property="og:image" content="${server.url}/api/replays/${id}/picture.png?t=61">`);
  expect(await (await server.send(`/r/${id}?t="><b>`)).text()).not.toContain('<b>');
});

test('the shipped replays are listed apart, verify, and can be drawn', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const { replays } = await server.json('/api/replays?scope=shipped&sort=oldest');
  expect((await server.json('/api/replays?scope=all')).replays).toEqual([]);
  // The first page's pictures come from the build, so no replay has to be played for them.
  const drawing = vi.spyOn(server.service.players, 'run');
  for (const { id } of replays) expect((await server.send(`/api/replays/${id}/picture.png`)).status).toBe(200);
  expect(drawing).not.toHaveBeenCalled();
  expect(await server.settled(replays[0].id)).toMatchObject({ status: 'verified', standIn: false, editable: false });
  expect((await server.send(`/api/replays/${replays[0].id}/picture.png?t=60`)).headers.get('content-type')).toBe(
    'image/png',
  );
});
