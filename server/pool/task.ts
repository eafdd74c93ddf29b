import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { PACKAGE_ROOT } from '../base/files.ts';

/** A function that runs in the pool. Its input and output cross processes, so both must be plain data. */
export interface Task<Input, Output> {
  readonly moduleUrl: string;
  readonly name: string;
  run(input: Input): Output | Promise<Output>;
}

/**
 * Export the result under `name`.
 *
 * @example export const verifyTask = defineTask(import.meta.url, 'verifyTask', ({ cartridge, bytes }: Job) => ...)
 */
export function defineTask<Input, Output>(
  moduleUrl: string,
  name: string,
  run: (input: Input) => Output | Promise<Output>,
): Task<Input, Output> {
  return { moduleUrl: builtUrl(moduleUrl), name, run };
}

/** The pool's processes cannot load TypeScript, so a module run from source names its built twin. */
export function builtUrl(moduleUrl: string): string {
  if (!moduleUrl.endsWith('.ts')) return moduleUrl;
  return pathToFileURL(
    join(PACKAGE_ROOT, 'dist', relative(PACKAGE_ROOT, fileURLToPath(moduleUrl)).replace(/\.ts$/, '.js')),
  ).href;
}
