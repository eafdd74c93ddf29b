import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { listChoices, quote, RetickError } from '../../../engine/base/index.ts';
import { digestOf, isSealed, type Script } from '../../../engine/replay/index.ts';
import { describeDesync } from '../../base/text.ts';
import type { LocalCartridge } from '../../cartridges/build.ts';
import type { Pool } from '../../pool/pool.ts';
import { verifyTask } from '../tasks.ts';
import { captureTask } from './capture.ts';
import { type Golden, goldenPlace, pruneCartridges, readGolden, writeGolden } from './folder.ts';

export interface AddOptions {
  readonly dir: string;
  readonly name: string;
  readonly reach?: readonly string[];
  readonly title?: string;
  readonly showcase?: boolean;
  /** Replaces another golden of the same name. */
  readonly force?: boolean;
}

const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,79}$/u;

/** Makes a replay a golden of today's code, and freezes that code. Nothing is written unless all is well. */
export async function addGolden(
  pool: Pool,
  script: Script,
  cartridge: LocalCartridge,
  options: AddOptions,
): Promise<Golden> {
  const { game } = cartridge;
  if (!NAME.test(options.name))
    throw new RetickError(
      'bad_usage',
      `${quote(options.name)} cannot name a golden. Give --name up to 80 letters, digits, dots, - and _.`,
    );
  const place = goldenPlace(options.dir, game, options.name);
  if (isSealed(script)) {
    const { desync } = await pool.run(verifyTask, { cartridge, replay: script }, { game });
    if (desync)
      throw new RetickError(
        'rule_fault',
        `It does not play as recorded under today's ${game}: ${describeDesync(desync)}. Record it again.`,
      );
  }
  const { replay, reach, unreached, recorded } = await pool.run(
    captureTask,
    { cartridge, script, reach: options.reach },
    { game },
  );
  if (unreached.length > 0)
    throw new RetickError(
      'bad_usage',
      `It never reaches ${listChoices(unreached)}. Its events are: ${listChoices(Object.keys(recorded.events))}.`,
    );

  const replaced = await readGolden(place).catch(() => undefined);
  const isSameRun =
    replaced &&
    JSON.stringify(replaced.replay.checkpoints) === JSON.stringify(replay.checkpoints) &&
    digestOf(replaced.replay) === digestOf(replay);
  if (existsSync(place.summaryFile) && !isSameRun && !options.force)
    throw new RetickError(
      'bad_usage',
      `${place.replayFile} is another golden. Choose a --name, or replace it with --force.`,
    );
  const kept = isSameRun ? replaced.summary : undefined;
  const summary = {
    title: options.title ?? kept?.title,
    showcase: options.showcase ?? kept?.showcase,
    source: portableSource(cartridge, place.summaryFile),
    reach: options.reach ?? kept?.reach ?? reach,
    recorded: !options.reach && kept ? { ...recorded, reachedAt: kept.recorded.reachedAt } : recorded,
  };
  const golden = { ...place, replay, summary };
  await writeGolden(golden, cartridge, replaced?.replay);
  await pruneCartridges(place);
  return golden;
}

function portableSource({ source }: LocalCartridge, summaryFile: string): string | undefined {
  return source && isAbsolute(source)
    ? relative(resolve(dirname(summaryFile)), source)
        .split(sep)
        .join('/')
    : undefined;
}
