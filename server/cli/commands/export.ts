import { basename, extname, parse } from 'node:path';
import type { Command } from 'commander';
import { RetickError } from '../../../engine/base/index.ts';
import { parseIgnored } from '../../../engine/diff/index.ts';
import { isCaptured } from '../../../engine/replay/index.ts';
import { naming, writeFileSafely } from '../../base/files.ts';
import { describeDesync } from '../../base/text.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import type { Pool } from '../../pool/pool.ts';
import { withPool } from '../../pool/pool.ts';
import { type ExportSide, exportHtml } from '../../tools/export-html.ts';
import { verifyTask } from '../../tools/tasks.ts';
import { checkIgnored } from '../../tools/unmatched.ts';
import { type CartridgeOptions, findCartridge } from '../common/cartridges.ts';
import { cartridgesOption, dataOption, gameOption, ignoreOption, jsonOption, parseTick } from '../common/options.ts';
import { note, noteUnused, printResult } from '../common/output.ts';
import { isLink, openReplay } from '../common/replays.ts';

interface Options extends CartridgeOptions {
  readonly output?: string;
  readonly against?: string;
  readonly at?: number;
  readonly title?: string;
  readonly ignore?: string[];
}

export default function define(command: Command): void {
  command
    .argument('<replay>', 'a file in either form, or a share link')
    .argument('[other]', 'a second one, for a comparison')
    .option('-o, --output <file>', "the page to write (default: the replay's name, ending in .html)")
    .option('--against <game>', 'compare with the same replay, or the second, under this code')
    .option('--at <tick>', 'the tick to open at', parseTick)
    .option('--title <text>', "the page's title")
    .addOption(gameOption())
    .addOption(cartridgesOption())
    .addOption(ignoreOption())
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(first: string, second: string | undefined, options: Options): Promise<void> {
  const { against, at, ignore } = options;
  // The id in a share link is its key, so it stays out of the page and its name.
  const output = options.output ?? `${isLink(first) ? 'replay' : parse(first).name}.html`;
  if (['.retick', '.json'].includes(extname(output).toLowerCase()))
    throw new RetickError('bad_usage', `${output} names a replay, but this writes a page. End its name in .html.`);
  parseIgnored(ignore);
  const sides = await withPool(async (pool) => {
    const a = await openSide(pool, first, options);
    if (second === undefined && against === undefined) {
      noteUnused({ ignore }, 'without a second replay or --against');
      return [a];
    }
    const b = await openSide(pool, second ?? first, { ...options, game: against ?? options.game });
    for (const warning of await checkIgnored(pool, [a, b], ignore)) note(warning);
    return [a, second === undefined ? { ...b, label: `Under ${basename(against!)}` } : b];
  });
  const ticks = Math.max(...sides.map(({ replay }) => replay.ticks));
  if (at !== undefined && at > ticks)
    throw new RetickError('bad_usage', `There is no tick ${at}: the last is ${ticks}.`);
  const title = options.title ?? sides.map(({ label }) => label).join(' · ');
  const page = await exportHtml({ title, sides, tick: at, ignore });
  await writeFileSafely(output, page);
  const bytes = Buffer.byteLength(page);
  printResult(
    { file: output, bytes },
    `Wrote ${output} (${Math.round(bytes / 1024)} KB). It plays in a browser, offline.`,
  );
}

/** Plays it once here, so that a page that cannot play is never handed to someone else. */
async function openSide(pool: Pool, source: string, options: CartridgeOptions): Promise<ExportSide> {
  const replay = await openReplay(source);
  return naming(source, async () => {
    const { cartridge, standIn } = await findCartridge(replay, options, source);
    // Only a browser can play a captured replay, and the page checks that itself.
    const { desync, fault } = isCaptured(replay)
      ? { desync: undefined, fault: undefined }
      : await pool.run(verifyTask, { cartridge, replay }, { game: replay.game });
    if (desync && standIn) throw new RetickError('missing_cartridge', missingCartridge(replay, cartridge));
    if (fault?.tick === 0) throw new RetickError('rule_fault', fault.message);
    if (desync && options.game === undefined) note(`${source} does not play as recorded: ${describeDesync(desync)}.`);
    return { cartridge, replay, label: isLink(source) ? `${replay.game}, seed ${replay.seed}` : parse(source).name };
  });
}
