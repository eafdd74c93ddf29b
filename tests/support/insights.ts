import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encodeReplay, readReplay } from '../../engine/index.ts';
import { NO_CARTRIDGE } from '../../server/service/store/cartridges.ts';
import { writeFiles } from './cli.ts';
import { recorderOf } from './impact.ts';
import { OWNER, STRANGER, startServer } from './server.ts';

/** A title, a label and an event's field that must stay text. */
export const HOSTILE = `=<img src=x onerror=alert(1)>'";--`;

const cave = (version: number): string => `import { defineGame } from 'retick';
import { createMachine } from 'xstate';
const scene = createMachine({ initial: 'digging', states: {
  digging: { on: { FALL: 'down' } },
  down: { initial: 'dazed', states: { dazed: { after: { 100: 'rising' } }, rising: {} }, after: { 300: 'digging' } },
  never: {},
} });
export default defineGame({
  id: 'cave',
  version: ${version},
  input: { buttons: ['left'] },
  init: () => ({ player: { x: 0, y: 0 } }),
  machines: { scene },
  milestones: ['boss_arrived', 'died', 'won'],
  tick(world, { random, emit, machines }) {
    world.player = { x: random.int(0, 31), y: random.int(0, 15) };
    if (random.int(1, 120) === 1) emit({ type: 'boss_arrived' });
    if (random.int(1, ${40 * version}) > 1) return;
    emit({ type: 'died', ...world.player, cause: random.int(0, 1) ? 'rock' : ${JSON.stringify(HOSTILE)} });
    machines.send('scene', 'FALL');
  },
  outcome: () => ({ score: 0, over: false }),
});`;

/** Its ground is red on the left half of the picture, and blue on the right. */
const VIEW = `const ground = (canvas) => ['#f00', '#00f'].forEach((colour, half) => {
  canvas.fillStyle = colour;
  canvas.fillRect(160 * half, 0, 160, 160);
});
export default { width: 320, height: 160, draw: ground, map: { left: -0.5, top: -0.5, width: 32, height: 16, draw: ground } };`;

const RUNS = [
  { version: 1, ticks: 240, secret: OWNER, isPublic: true },
  { version: 1, ticks: 20, secret: OWNER, isPublic: false },
  { version: 2, ticks: 600, secret: OWNER, isPublic: true, labels: { build: HOSTILE } },
  { version: 2, ticks: 420, secret: OWNER, isPublic: false, labels: { build: 'unreleased' } },
  { version: 2, ticks: 300, secret: STRANGER, isPublic: false, isScript: true },
];

/** A server of the game `cave`, with five runs under two rules versions, and one whose cartridge it lacks. */
export async function startCave() {
  const folder = mkdtempSync(join(tmpdir(), 'retick-'));
  writeFiles(folder, { '1/game.ts': cave(1), '1/view.ts': VIEW, '2/game.ts': cave(2), '2/view.ts': VIEW });
  const paths = ['1', '2'].map((version) => join(folder, version, 'game.ts'));
  const recorders = await Promise.all(paths.map(recorderOf));
  const server = await startServer({ shipped: false, games: [paths[1]!] });
  await server.service.store.cartridges.put(recorders[0]!.cartridge, { title: 'Cave', served: false });
  const runs = [];
  for (const run of RUNS) {
    const { byBot, typed } = recorders[run.version - 1]!;
    const { replay } = readReplay(run.isScript ? typed(run.ticks) : byBot({ ticks: run.ticks }));
    const id = await server.upload(encodeReplay({ ...replay, meta: { labels: run.labels ?? {} } }), run.secret);
    await server.settled(id);
    await server.edit(id, { public: run.isPublic, title: HOSTILE }, run.secret);
    runs.push({ ...run, id });
  }
  const { id: skipped } = await server.settled(await server.upload(recorders[1]!.byBot({}), OWNER));
  const { cartridges, db } = server.service.store;
  await cartridges.putPlaceholder();
  await db.updateTable('replays').set({ cartridge: NO_CARTRIDGE }).where('id', '=', skipped).execute();
  const close = async (): Promise<void> => {
    await server.close();
    rmSync(folder, { recursive: true, force: true });
  };
  return { server, runs, skipped, close };
}
