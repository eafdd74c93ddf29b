import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import type { Bout } from './contenders.ts';

/** Bundled, so that no TypeScript loader adds to a bout's time or memory. The engine is the built one, as users run it. */
export async function bundleBout(folder: string): Promise<string> {
  const outfile = join(folder, 'bout.mjs');
  await build({
    entryPoints: [join(PACKAGE_ROOT, 'tests/bench/speed/bout.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [
      {
        name: 'built engine',
        setup: (plugin) =>
          plugin.onResolve({ filter: /\/engine\/.*\.ts$/ }, ({ path }) => ({
            path: pathToFileURL(join(PACKAGE_ROOT, 'dist', path.replace(/.*(engine\/.*)\.ts$/, '$1.js'))).href,
            external: true,
          })),
      },
    ],
  });
  return outfile;
}

export function startBout(boutFile: string, bout: Bout) {
  // In production mode boardgame.io and immer leave out their development checks.
  const child = fork(boutFile, [JSON.stringify(bout)], {
    execArgv: [],
    env: { ...process.env, NODE_ENV: 'production' },
  });
  child.on('exit', (status) => {
    if (status !== 0) throw new Error(`${bout.contender} failed on ${bout.log}.`);
  });
  return {
    /** Plays the whole log again and again, until this much time has passed. */
    async play(clock: 'wall' | 'processor', milliseconds: number) {
      child.send({ clock, milliseconds });
      return (await once(child, 'message'))[0];
    },
    stop: () => child.disconnect(),
  };
}
