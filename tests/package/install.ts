import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { runFile } from '../support/cli.ts';

export const OFFLINE = { npm_config_offline: 'true', npm_config_update_notifier: 'false', NO_COLOR: '1' };

/**
 * Packs the built checkout and unpacks it into `folder/node_modules`, as npm would install it. Only the dependencies
 * that it declares, and vitest, are linked in from the checkout, so nothing is fetched or compiled.
 */
export async function installPackage(folder: string): Promise<string[]> {
  // npm 10 runs `prepare` in spite of --ignore-scripts, and that would rebuild dist under other tests.
  const args = ['pack', '--ignore-scripts', '--script-shell', 'true', '--json', '--pack-destination', folder];
  const [{ filename, files }] = (await succeed('npm', args, PACKAGE_ROOT)).json;
  const modules = join(folder, 'node_modules');
  const installed = join(modules, 'retick');
  mkdirSync(installed, { recursive: true });
  await succeed('tar', ['-xzf', join(folder, filename), '--strip-components', '1'], installed);

  const link = (target: string, path: string) => {
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  };
  const { dependencies, bin } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), 'vitest', '.bin/vitest'])
    link(join(PACKAGE_ROOT, 'node_modules', name), join(modules, name));
  chmodSync(join(installed, bin.retick), 0o755);
  link(join(installed, bin.retick), join(modules, '.bin/retick'));
  return files.map(({ path }: { path: string }) => path);
}

async function succeed(program: string, args: string[], cwd: string) {
  const result = await runFile(program, args, cwd, OFFLINE);
  if (result.status !== 0) throw new Error(`${program} failed: ${result.stderr}`);
  return result;
}
