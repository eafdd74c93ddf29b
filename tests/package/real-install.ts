import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { runFile } from '../support/cli.ts';

/** `npm run test:install` sets this. The tests then install from the registry, with the Node and npm on PATH. */
export const IS_REAL_INSTALL = process.env.RETICK_TEST_MODE === 'install';

/** Clones the last commit into `home/retick`, runs the tutorial's install steps there, and gives the packed files. */
export async function installForReal(home: string, steps: readonly string[]): Promise<string[]> {
  const script = [
    'set -e',
    'git clone -q "$0" retick',
    'cd retick',
    ...steps,
    'echo "Node $(node -v), npm $(npm -v)" >&2',
  ];
  // The npm that runs these tests describes this checkout in the environment, and must not pass for the user's.
  const inherited = Object.keys(process.env).filter((name) =>
    /^npm_(package|lifecycle|config_local_prefix)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited.map((name) => [name, undefined])), NODE_ENV: undefined };
  const { status, stdout, stderr } = await runFile('sh', ['-c', script.join('\n'), PACKAGE_ROOT], home, env);
  if (status !== 0) throw new Error(`The tutorial's install failed:\n${stdout}${stderr}`);
  console.log(stderr.trimEnd().split('\n').at(-1));
  const listing = await runFile('sh', ['-c', 'tar -tzf retick-*.tgz'], join(home, 'retick'));
  return listing.stdout.split('\n').map((path) => path.replace('package/', ''));
}
