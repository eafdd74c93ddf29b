import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';

export const BIN = join(PACKAGE_ROOT, 'dist/server/cli/main.js');
export const CLIMB = join(PACKAGE_ROOT, 'tests/support/climb.ts');
export const ARENA = join(PACKAGE_ROOT, 'tests/support/arena.ts');

/** Node reads these certificates as it starts, which can take longer than the command. Tests reach only loopback. */
const QUICK_START = { NODE_EXTRA_CA_CERTS: undefined };

export interface CliResult {
  status: number;
  stdout: string;
  stderr: string;
  /** Standard output, parsed. */
  // biome-ignore lint/suspicious/noExplicitAny: each test knows the shape that it asked for
  readonly json: any;
}

/** Runs the built command line in a folder, and never throws for an exit status. */
export function retick(cwd: string, args: readonly (string | number)[], env: NodeJS.ProcessEnv = {}) {
  return runFile(process.execPath, [BIN, ...args.map(String)], cwd, { ...QUICK_START, ...env });
}

export function runFile(file: string, args: readonly string[], cwd: string, env: NodeJS.ProcessEnv = {}) {
  return new Promise<CliResult>((resolve) => {
    // A failure that a test plants must not reach the summary of the job that runs the test.
    execFile(
      file,
      args,
      { cwd, env: { ...process.env, GITHUB_ACTIONS: '', ...env }, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) =>
        resolve({
          status: error ? Number(error.code ?? -1) : 0,
          stdout,
          stderr,
          get json() {
            return JSON.parse(stdout);
          },
        }),
    );
  });
}

/** A folder outside the checkout, with these files in it, that goes when the test ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'retick-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}
