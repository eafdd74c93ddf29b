import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ErrorCode } from '../../engine/base/index.ts';
import { PACKAGE_ROOT } from '../base/files.ts';

/** A function that runs in the pool. Its input and output cross threads, so both must be plain data. */
export interface Task<Input, Output> {
  readonly moduleUrl: string;
  readonly name: string;
  run(input: Input): Output | Promise<Output>;
}

export interface TaskRequest {
  readonly moduleUrl: string;
  readonly name: string;
  readonly input: unknown;
  readonly heartbeat: Int32Array;
}

export type TaskReply = { readonly output: unknown } | { readonly code: ErrorCode; readonly message: string };

/** The engine writes the first two slots of the heartbeat. The third is 0 until a thread takes the task. */
export const HEARTBEAT = { tick: 0, count: 1, threadId: 2, slots: 3 } as const;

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

/** Worker threads cannot load TypeScript, so a module run from source names its built twin. */
export function builtUrl(moduleUrl: string): string {
  if (!moduleUrl.endsWith('.ts')) return moduleUrl;
  return pathToFileURL(
    join(PACKAGE_ROOT, 'dist', relative(PACKAGE_ROOT, fileURLToPath(moduleUrl)).replace(/\.ts$/, '.js')),
  ).href;
}
