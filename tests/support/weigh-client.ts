import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { PACKAGE_ROOT } from '../../server/base/files.ts';

/** The gzipped bytes of every script in an author's production build of this code, without XState and immer. */
export async function weighClient(code: string): Promise<number> {
  const page = `${PACKAGE_ROOT}/page.js`;
  const { output } = (await build({
    root: PACKAGE_ROOT,
    configFile: false,
    logLevel: 'silent',
    plugins: [
      { name: 'page', resolveId: (id) => (id === page ? id : null), load: (id) => (id === page ? code : null) },
    ],
    build: { write: false, rolldownOptions: { input: page, external: ['xstate', 'immer'] } },
  })) as Rolldown.RolldownOutput;
  return output.reduce((sum, file) => sum + gzipSync(file.type === 'chunk' ? file.code : file.source).length, 0);
}
