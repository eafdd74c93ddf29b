import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { encodeReplay } from '../../engine/index.ts';
import { Recorder, type RecorderOptions } from '../../engine/run/recorder.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { writeFiles } from './cli.ts';
import { startServer } from './server.ts';
import { toyGame } from './toy-game.ts';

export const TOKEN = 'operator-token-0123456789';

const FUNCTIONS = {
  // The first two throw the same words, so only the function tells them apart.
  fall: 'function fall(world) { return world.floor.depth; }',
  dive: 'function dive(world) { return world.water.depth; }',
  spend: "function spend(tick) { throw new RangeError('coin ' + tick + ' is not in the purse'); }",
};

/** `left` crashes in `fall`, `right` in `dive` and `jump` in `spend`. Each version moves every line. */
export function plantedGame(version: number, mended: readonly (keyof typeof FUNCTIONS)[] = []): string {
  const functions = Object.entries(FUNCTIONS).map(([name, code]) =>
    mended.includes(name) ? `function ${name}() {}` : code,
  );
  return toyGame({
    top: `${'// Notes.\n'.repeat(10 * (version - 1))}${functions.join('\n')}`,
    rule: `world.n += ${version};
    if (inputs[0].left) fall(world);
    if (inputs[0].right) dive(world);
    if (inputs[0].jump) spend(tick);`,
  }).replace('version: 1', `version: ${version}`);
}

/** Writes a game, and gives a function that makes the file of a run in which one button is pressed at a tick. */
export async function playerOf(folder: string, files: Record<string, string>) {
  writeFiles(folder, files);
  const path = join(folder, 'game.ts');
  const cartridge = await buildCartridge(path);
  let seed = 0;
  const start = (options: Partial<RecorderOptions> = {}) =>
    Recorder.start(loadGame(cartridge), { seed: ++seed, cartridge: cartridge.hash, ...options });
  const press = (button: string, tick: number, options?: Partial<RecorderOptions>): Uint8Array => {
    const recorder = start(options);
    while (recorder.ticks < tick - 1) recorder.tick([{}]);
    try {
      recorder.tick([{ [button]: true }]);
    } catch (error) {
      if (recorder.ending?.reason !== 'fault') throw error;
    }
    recorder.quit();
    return encodeReplay(recorder.replay);
  };
  /** A run whose page says that its view threw this. */
  const report = (message: string, stack = ''): Uint8Array => {
    const recorder = start();
    recorder.tick([{}]);
    recorder.noteViewCrash(message, stack);
    recorder.quit();
    return encodeReplay(recorder.replay);
  };
  return { path, cartridge, press, report };
}

/** A server with the operator's token, for one test. */
export async function serveCrashes(options: Parameters<typeof startServer>[0]) {
  const server = await startServer({ shipped: false, token: TOKEN, ...options });
  onTestFinished(() => server.close());
  return {
    ...server,
    /** Gives the id once the replay has its verdict. */
    add: async (file: Uint8Array, secret?: string) => (await server.settled(await server.upload(file, secret))).id,
    groups: async (query = '', secret = TOKEN, game = 'toy') =>
      (await server.json(`/api/games/${game}/crashes?${query}`, { secret })).groups,
  };
}

/** Stands for Slack or Discord, for one test. It gives the answers in `script` first, and then 204. */
export async function mockWebhook(script: { status: number; headers?: object; body?: object }[] = []) {
  const posts = [];
  const mock = createServer(async (request, response) => {
    const { status, headers, body } = script.shift() ?? { status: 204 };
    const text = Buffer.concat(await request.toArray()).toString();
    posts.push({ status, type: request.headers['content-type'], body: JSON.parse(text) });
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => mock.close().closeAllConnections());
  return { url: `http://127.0.0.1:${mock.address().port}/hooks/secret-path`, posts };
}

/** A 2D view that fails in `drawHat`, on line 2, while the condition holds. */
export function crashingView(condition: string): string {
  return `function drawHat(canvas, hat) {
  canvas.fillStyle = hat.colour;
}
export function draw(canvas, { world }) {
  canvas.fillRect(world.x, 10, 5, 5);
  drawHat(canvas, ${condition} ? undefined : { colour: 'red' });
  drawHat(canvas, { colour: 'blue' });
}
export default { width: 80, height: 40, draw };`;
}
