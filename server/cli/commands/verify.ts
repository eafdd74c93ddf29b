import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { pMapIterable } from 'p-map';
import { oneLine, RetickError } from '../../../engine/base/index.ts';
import type { Outcome } from '../../../engine/game/index.ts';
import { isSealed } from '../../../engine/replay/index.ts';
import type { Desync } from '../../../engine/run/index.ts';
import type { TickMode } from '../../../engine/tick/index.ts';
import { naming } from '../../base/files.ts';
import { withoutLogin } from '../../base/proxy-login.ts';
import { commandLine, describeDesync, describeRun } from '../../base/text.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import type { Pool } from '../../pool/pool.ts';
import { withPool } from '../../pool/pool.ts';
import type { ReplayInfo } from '../../protocol/types.ts';
import { describeViewCrash } from '../../protocol/view-crash.ts';
import { type Fault, verifyTask } from '../../tools/tasks.ts';
import { type CartridgeOptions, findCartridge } from '../common/cartridges.ts';
import { cartridgesOption, dataOption, gameOption, jsonOption } from '../common/options.ts';
import { EXIT, exitWith, note, print, printJson, statusOf } from '../common/output.ts';
import { openReplay } from '../common/replays.ts';
import { viewCrashOf } from '../common/view-crash.ts';

interface Options extends CartridgeOptions {
  readonly engine: TickMode;
  readonly json?: boolean;
}

interface Result {
  readonly file: string;
  readonly ok: boolean;
  readonly ticks: number | null;
  readonly outcome: Outcome | null;
  readonly finished?: boolean;
  readonly desync?: Desync;
  readonly fault?: Fault;
  readonly viewCrash?: ReplayInfo['viewCrash'];
  /** Set if it could not be played to a verdict. */
  readonly code?: string;
  readonly message: string;
}

export default function define(command: Command): void {
  command
    .argument('<replays...>', 'files in either form, or share links')
    .addOption(
      new Option('--engine <mode>', 'the tick mode; immer is the slower reference')
        .choices(['fast', 'immer'])
        .default('fast'),
    )
    .addOption(gameOption())
    .addOption(cartridgesOption())
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(files: string[], options: Options): Promise<void> {
  const results: Result[] = [];
  const verifyAll = async (pool: Pool): Promise<void> => {
    const attempt = (file: string): Promise<Result> =>
      naming(file, () => verifyFile(pool, file, options)).catch((error) => refusal(withoutLogin(file), error));
    // A few at a time, so that a long list holds few files open.
    const atOnce = { concurrency: 2 * availableParallelism(), backpressure: Infinity };
    for await (const result of pMapIterable(files, attempt, atOnce)) {
      if (result.code) note(`retick: ${result.message}`);
      else print(oneLine(`${result.ok ? 'ok  ' : 'FAIL'} ${result.file}: ${result.message}`));
      results.push(result);
    }
  };
  await withPool(verifyAll, { readyThreads: files.length });
  printJson(results);
}

async function verifyFile(pool: Pool, source: string, options: Options): Promise<Result> {
  const replay = await openReplay(source);
  const file = withoutLogin(source);
  const { cartridge, standIn } = await findCartridge(replay, options, file);
  const job = { cartridge, replay, engine: options.engine };
  const { ok, ticks, outcome, desync, fault, tickRate, moduleState } = await pool.run(verifyTask, job, {
    game: replay.game,
  });
  if (desync && standIn) throw new RetickError('missing_cartridge', missingCartridge(replay, cartridge));
  if (!ok) exitWith(EXIT.found);
  const finished = replay.ending !== undefined || !isSealed(replay);
  let message = describeRun(ticks, tickRate, outcome);
  if (fault) message = fault.message;
  else if (desync) {
    message = `${describeDesync(desync)}.`;
    if (options.game && replay.cartridge && replay.cartridge !== cartridge.hash)
      message += ` It was recorded with other code. See what differs: ${commandLine(['diff', file, '--against', options.game])}`;
  } else if (!isSealed(replay)) message += ' (a script, so it has no checkpoints to compare)';
  else if (!finished) message += ' (unfinished)';
  if (moduleState) message += `${ok ? '.' : ''} ${moduleState}`;
  const viewCrash = await viewCrashOf(replay, options.data, cartridge);
  if (viewCrash) message += `${message.endsWith('.') ? '' : '.'} ${describeViewCrash(viewCrash)}`;
  return { file, ok, ticks, outcome, finished, desync, fault, viewCrash, message };
}

/** One bad file does not keep the others from being verified. */
function refusal(file: string, error: unknown): Result {
  if (!(error instanceof RetickError)) throw error;
  exitWith(statusOf(error));
  return { file, ok: false, ticks: null, outcome: null, code: error.code, message: error.message };
}
