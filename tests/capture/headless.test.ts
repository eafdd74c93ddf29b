import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { encodeReplay, type Replay, readReplay } from '../../engine/replay/index.ts';
import { describePictures } from '../../server/base/text.ts';
import type { Cartridge } from '../../server/cartridges/cartridge.ts';
import { readFrozenCartridges } from '../../server/cartridges/frozen.ts';
import { Pool } from '../../server/pool/pool.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { diagnose } from '../../server/tools/doctor/doctor.ts';
import { diffTask, recordTask, stateTask, verifyTask } from '../../server/tools/tasks.ts';
import { scratchFolder } from '../support/cli.ts';
import { describeOnBoth } from '../support/databases.ts';
import { OWNER, startServer } from '../support/server.ts';
import { writeWalker } from '../support/walker-page.ts';

const game = { game: 'walker' };
let pool: Pool;
let folder: string;
let cartridge: Cartridge;
let replay: Replay;

const record = async (cartridge, ticks, on = pool) =>
  (await on.run(recordTask, { cartridge, options: { seed: 5, ticks, bot: 'random' } }, game)).replay;
const edited = (edit) => buildCartridge(writeWalker(scratchFolder(), edit), pool);

beforeAll(async () => {
  pool = new Pool({ readyThreads: 0 });
  folder = writeWalker(mkdtempSync(join(tmpdir(), 'retick-')));
  cartridge = await buildCartridge(folder, pool);
  replay = await record(cartridge, 400);
});

afterAll(async () => {
  await pool.close();
  rmSync(dirname(folder), { recursive: true });
});

test("the bot presses the start button and the game's own keys", async () => {
  const { state, desync } = await pool.run(stateTask, { cartridge, replay, tick: 400 }, game);
  expect([desync, state.world]).toMatchObject([undefined, { isPlaying: true, stride: 3, frames: 400 }]);
  expect((state.world as { steps: number }).steps).toBeGreaterThan(2);
});

test('a difference names the first frame, the call and its line, and gives both pictures', async () => {
  const other = await edited((code) => `// A comment.\n${code.replace('75', '77')}`);
  const compared = await pool.run(diffTask, { a: { cartridge, replay }, b: { cartridge: other, replay } }, game);
  onTestFinished(() => rmSync(dirname(compared.pictures!.a), { recursive: true }));
  const [a, b] = [/fillRect.*20\)/, /fillRect.*10\)/].map((call) => expect.stringMatching(call));
  const place = expect.stringContaining('assets/game.js:16:');
  expect(compared).toMatchObject({ tick: 75, cause: 'rules', changes: [{ path: 'drawing[1]', a, b, place }] });
  expect(readFileSync(compared.pictures!.a).equals(readFileSync(compared.pictures!.b))).toBe(false);
});

test('a difference that does not show on its frame gives one picture for both sides', async () => {
  const other = await edited((code) => `Math.random();\n${code}`);
  const { pictures } = await pool.run(diffTask, { a: { cartridge, replay }, b: { cartridge: other, replay } }, game);
  onTestFinished(() => rmSync(dirname(pictures!.a), { recursive: true }));
  expect(describePictures(pictures!, { a: 'A', b: 'B' })).toEqual([expect.stringMatching(/looks the same.*both\.png/)]);
});

// These files are never rewritten. A recorder that cannot play them needs a new RECORDER_VERSION, and must keep the old ways.
test("a replay of recorder version 1 verifies on its frozen page, and a later recorder's is refused", async () => {
  const released = 'tests/fixtures/released/recorder-1';
  const [cartridge] = await readFrozenCartridges(released);
  const { replay } = readReplay(readFileSync(join(released, 'orchard.retick')));
  const capture = replay.meta!.capture as object;
  expect([capture, replay.cartridge]).toMatchObject([{ version: 1 }, cartridge.hash]);
  expect(await pool.run(verifyTask, { cartridge, replay }, game)).toMatchObject({ ok: true, ticks: 300 });
  const later = { ...replay, meta: { capture: { ...capture, version: 2 } } };
  await expect(pool.run(verifyTask, { cartridge, replay: later }, game)).rejects.toMatchObject({ code: 'too_new' });
});

test('a page that hangs is stopped, and the browser serves the next', async () => {
  const impatient = new Pool({ readyThreads: 0, stallMilliseconds: 500 });
  Object.assign(impatient, { chromium: pool.chromium });
  const stuck = await edited((code) => code.replace('context.clearRect', 'while (walker.frames > 3);$&'));
  await expect(impatient.run(verifyTask, { cartridge: stuck, replay }, game)).rejects.toMatchObject({
    code: 'rule_fault',
    message: expect.stringContaining('endless loop'),
  });
  expect(await pool.run(verifyTask, { cartridge, replay }, game)).toMatchObject({ ok: true, ticks: 400 });
});

test('a page reaches no server, and the doctor names what leaks', async () => {
  let connections = 0;
  const server = createServer().on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const reaching = `fetch('http://${host}').catch(() => {}); new Image().src = 'http://${host}'; new WebSocket('ws://${host}');`;
  const leaky = await edited((code) => `${code}${reaching}\nnew RTCPeerConnection();`);
  const { findings } = await diagnose(pool, leaky, { seed: 1, ticks: 30, runs: 1, replays: [] });
  const message = expect.stringContaining('RTCPeerConnection');
  expect(findings).toMatchObject([{ kind: 'leak', message, place: expect.stringContaining('assets/game.js:19:') }]);
  expect(connections).toBe(0);
});

describeOnBoth('the service', (newDatabase) => {
  test('keeps a replay unchecked until it has a Chromium, and never ranks it', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const real = process.env.RETICK_CHROMIUM ?? '';
    vi.stubEnv('RETICK_CHROMIUM', join(folder, 'no-chromium'));
    const server = await startServer({
      shipped: false,
      games: [folder],
      database: await newDatabase(),
      silenceMilliseconds: 3000,
    });
    onTestFinished(server.close);
    // As a page on its author's site may, it names no cartridge.
    const id = await server.upload(encodeReplay({ ...replay, playedBy: 'person', cartridge: undefined }), OWNER);
    const problem = expect.stringContaining('no Chromium');
    await expect
      .poll(() => server.info(id), { timeout: 30_000 })
      .toMatchObject({ status: 'pending', unchecked: true, problem });
    expect(await server.service.store.replays.wake('pending', Date.now() + 1000)).toEqual([]);
    expect((await server.send(`/api/replays/${id}/picture.png`)).status).toBe(404);

    vi.stubEnv('RETICK_CHROMIUM', real);
    const checked = await server.settled(id);
    expect(checked).toMatchObject({ status: 'verified', problem: null, unranked: expect.stringContaining('captured') });
    expect([checked.unchecked, checked.outcome!.score > 2]).toEqual([undefined, true]);
  });
});
