import { RetickError } from '../../engine/base/index.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import type { Browsing } from '../headless/tab.ts';
import type { TaskRunner } from './pool.ts';

/** A function that runs in the pool. Its input and output cross processes, so both must be plain data. */
export interface Task<Input, Output> {
  readonly moduleUrl: string;
  readonly name: string;
  run(input: Input): Output | Promise<Output>;
  readonly inBrowser?: InBrowser<Input, Output>;
}

/**
 * How a task is done for a captured game. The game's code is in the browser, so this runs in the pool's own process.
 * `load` imports it only then.
 */
export interface InBrowser<Input, Output> {
  /** Left out by a task that needs the browser for any game. */
  cartridgeOf?(input: Input): Pick<Cartridge, 'rules'>;
  load(): Promise<(input: Input, context: TaskContext) => Promise<Output>>;
}

export interface TaskContext extends Browsing {
  /** For a step that is too heavy for this process, such as decoding a stranger's file. */
  readonly pool: TaskRunner;
}

/**
 * Export the result under `name`.
 *
 * @example export const verifyTask = defineTask(import.meta.url, 'verifyTask', ({ cartridge, bytes }: Job) => ...)
 */
export function defineTask<Input, Output>(
  moduleUrl: string,
  name: string,
  run: (input: Input) => NoInfer<Output> | Promise<NoInfer<Output>>,
  inBrowser?: InBrowser<NoInfer<Input>, NoInfer<Output>>,
): Task<Input, Output> {
  return { moduleUrl: builtUrl(moduleUrl), name, run, inBrowser };
}

/** A task that only the browser can do. */
export function definePageTask<Input, Output>(inBrowser: InBrowser<NoInfer<Input>, Output>): Task<Input, Output> {
  return { ...NOT_CAPTURED, inBrowser };
}

export const NOT_CAPTURED: Task<unknown, never> = defineTask(import.meta.url, 'NOT_CAPTURED', () => {
  throw new RetickError('bad_usage', 'This needs a captured game.');
});

/** The pool's processes cannot load TypeScript, so a module run from source names its built twin. */
export function builtUrl(moduleUrl: string): string {
  if (!moduleUrl.endsWith('.ts')) return moduleUrl;
  const root = import.meta.url.replace(/server\/pool\/task\.ts$/, '');
  return `${root}dist/${moduleUrl.slice(root.length).replace(/\.ts$/, '.js')}`;
}

/** The usual `cartridgeOf` of a task. */
export function cartridgeOf({ cartridge }: { readonly cartridge: Cartridge }): Cartridge {
  return cartridge;
}
