import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { bundle } from '../../server/cartridges/bundle.ts';
import { overPlainHttp } from './browser.ts';

const PAGE = `<!doctype html><title>A site</title>
<div id="picture" style="width: 400px; height: 200px"></div><button id="jump">Jump</button><input aria-label="Name">
<script type="module" src="client.js"></script>`;

// `start` plays a game, and notes its frames and changes. `join` does so in a room, which it makes if it has no id.
const SCRIPT = `import { play } from 'retick/client';
import { createRoom, joinRoom } from 'retick/client/online';
import { prepare } from 'retick/client/resources';
window.start = async (path, hash, options) => {
  const rules = (await import(path)).default;
  Object.assign(window, { shown: [], changes: [] });
  window.run = await play({ hash, rules, prepare }, {
    element: document.querySelector('#picture'),
    onFrame: (frame) => (shown.push(frame), window.draw?.(frame)),
    onChange: ({ phase, upload }) => changes.push({ phase, ...upload }),
    ...options,
  });
};
window.join = async (path, hash, { id, players, setup, ...options }) => {
  const cartridge = { hash, rules: (await import(path)).default };
  window.shown = [];
  window.roomId = id ?? (await createRoom(cartridge, { server: options.server, players, setup })).id;
  window.room = await joinRoom(cartridge, roomId, { onFrame: (frame) => shown.push(frame), ...options });
};`;

/** A static host on plain HTTP, whose page has the built `retick/client`. `/framed` holds that page in a sandbox. */
export async function startSite() {
  const { outputFiles } = await build({
    stdin: { contents: SCRIPT, resolveDir: PACKAGE_ROOT },
    // Without the checkout's paths, the imports go by package.json as an author's do.
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const files = {
    '/': PAGE,
    '/framed': '<iframe sandbox="allow-scripts allow-downloads" src="/" width="600" height="400"></iframe>',
    '/client.js': outputFiles[0].text,
  };
  const server = createServer(({ url }, response) => {
    const type = url.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, 'access-control-allow-origin': '*' });
    response.end(files[url]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: overPlainHttp(`http://127.0.0.1:${server.address().port}`),
    close: () => server.close().closeAllConnections(),
    async play(page, game: string, options = {}, how: 'start' | 'join' = 'start') {
      const { code } = await bundle(game, game, 'rules');
      const hash = createHash('sha256').update(code).digest('hex');
      files[`/${hash}.js`] = code;
      await page.waitForFunction(() => window.start);
      await page.evaluate(([name, ...given]) => window[name](...given), [how, `/${hash}.js`, hash, options]);
    },
  };
}

export type Site = Awaited<ReturnType<typeof startSite>>;
