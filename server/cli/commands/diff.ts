import type { Command } from 'commander';
import { oneLine, RetickError } from '../../../engine/base/index.ts';
import { parseIgnored } from '../../../engine/diff/index.ts';
import { isCaptured, type Script } from '../../../engine/replay/index.ts';
import { naming } from '../../base/files.ts';
import { describeChanges, describePictures, describeRun, indent, KINDS } from '../../base/text.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import { picturesPage } from '../../headless/pictures.ts';
import type { Pool } from '../../pool/pool.ts';
import { withPool } from '../../pool/pool.ts';
import { exportHtml } from '../../tools/export-html.ts';
import { type Compared, diffTask, type Playable, verifyTask } from '../../tools/tasks.ts';
import { checkIgnored } from '../../tools/unmatched.ts';
import { type CartridgeOptions, findCartridge } from '../common/cartridges.ts';
import { openPage } from '../common/open-page.ts';
import { cartridgesOption, dataOption, gameOption, ignoreOption, jsonOption } from '../common/options.ts';
import { EXIT, exitWith, note, print, printResult } from '../common/output.ts';
import { isLink, openReplay } from '../common/replays.ts';

interface Options extends CartridgeOptions {
  readonly against?: string;
  readonly ignore?: string[];
  readonly open?: boolean;
}

const CAUSES = {
  seed: 'the seeds differ',
  players: 'the numbers of players differ',
  setup: 'the setups differ',
  input: 'the inputs differ',
  rules: 'the rules differ',
  length: 'one run is the other cut short',
};

export default function define(command: Command): void {
  command
    .argument('<a>', 'a file in either form, or a share link')
    .argument('[b]', 'another; leave it out with --against')
    .option('--against <game>', 'run side B under this code')
    .option('--open', 'show both runs in a browser, at the first tick that differs')
    .addOption(gameOption())
    .addOption(cartridgesOption())
    .addOption(ignoreOption())
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(run);
}

async function run(first: string, second: string | undefined, options: Options): Promise<void> {
  const { against, ignore } = options;
  if (second === undefined && against === undefined)
    throw new RetickError('bad_usage', 'Give a second replay, or other code with --against GAME.');
  parseIgnored(ignore);
  const left = await openReplay(first);
  const right = second === undefined ? left : await openReplay(second);
  if (left.game !== right.game)
    throw new RetickError('wrong_game', `These are replays of different games, ${left.game} and ${right.game}.`);
  await withPool(async (pool) => {
    const a = await findPlayable(pool, first, left, options);
    const b = await findPlayable(pool, second ?? first, right, { ...options, game: against ?? options.game });
    const compared = await pool.run(diffTask, { a, b, ignore }, { game: left.game });
    const labels = second === undefined ? [options.game ?? 'as recorded', against!] : [first, second].map(labelOf);
    printResult(compared, () => describe(compared, labels, left.tickRate ?? 60).join('\n'));
    for (const warning of await checkIgnored(pool, [a, b], ignore)) note(warning);
    if (options.open && isCaptured(left)) {
      const { pictures } = compared;
      const [title, ...lines] = describe(compared, labels, left.tickRate!);
      const page =
        pictures && (await picturesPage(title!, lines, pictures, { a: `A: ${labels[0]}`, b: `B: ${labels[1]}` }));
      print(page ? `The comparison is at ${await openPage(page)}` : 'No frame differs, so there is nothing to open.');
    } else if (options.open) {
      const sides = [a, b].map((side, index) => ({ ...side, label: labels[index]! }));
      const page = await exportHtml({ title: labels.join(' · '), sides, tick: compared.tick, ignore });
      print(`The comparison is at ${await openPage(page)}`);
    }
    if (!compared.same) exitWith(EXIT.found);
  });
}

/** The id in a share link is its key, so it stays out of a page that may be passed on. */
function labelOf(source: string, index: number): string {
  return isLink(source) ? `link ${index + 1}` : oneLine(source);
}

/** A stand-in that plays the log differently would show a run that never happened. */
function findPlayable(pool: Pool, file: string, replay: Script, options: CartridgeOptions): Promise<Playable> {
  return naming(file, async () => {
    const { cartridge, standIn } = await findCartridge(replay, options, file);
    if (standIn && (await pool.run(verifyTask, { cartridge, replay }, { game: replay.game })).desync)
      throw new RetickError('missing_cartridge', missingCartridge(replay, cartridge));
    return { cartridge, replay };
  });
}

function describe(compared: Compared, labels: readonly string[], tickRate: number): string[] {
  const { tick, cause, inputTick, changes, fault, kind, ends, pictures } = compared;
  if (!cause || !kind || !ends)
    return [`The runs are the same${inputTick === null ? '' : `, though their inputs differ from tick ${inputTick}`}.`];
  const reason = `${CAUSES[cause]}${cause === 'input' ? ` from tick ${inputTick}` : ''}`;
  return [
    fault
      ? `The runs are the same until a rule fails at tick ${tick}.`
      : `The runs first differ at tick ${tick}: ${reason}.`,
    ...indent([
      ...describeChanges(changes, { a: 'A', b: 'B' }),
      ...(pictures
        ? describePictures(pictures, { a: 'A', b: 'B' })
        : [fault ? `${fault.side.toUpperCase()}: ${fault.message}` : KINDS[kind]]),
      `A (${labels[0]}): ${describeRun(ends.a.ticks, tickRate, ends.a.outcome, ends.b.outcome)}`,
      `B (${labels[1]}): ${describeRun(ends.b.ticks, tickRate, ends.b.outcome, ends.a.outcome)}`,
    ]),
  ];
}
