import { spawn } from 'node:child_process';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeFileSafely } from '../../base/files.ts';
import { note } from './output.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/** Writes a page to a temporary file and starts the browser on it. Gives its address, for a machine without one. */
export async function openPage(html: string): Promise<string> {
  const file = join(await mkdtemp(join(tmpdir(), 'retick-page-')), 'comparison.html');
  await writeFileSafely(file, html);
  const { href } = pathToFileURL(file);
  const opener = process.env.BROWSER || (OPENERS[process.platform] ?? 'xdg-open');
  if (opener !== 'none') {
    spawn(opener, [href], { detached: true, stdio: 'ignore' })
      .on('error', () => note(`${opener} did not start. Open the page yourself, or set BROWSER.`))
      .unref();
  }
  return href;
}
