import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { listChoices, quote, RetickError } from '../../../engine/base/index.ts';
import { digestOf, isSealed, type Script } from '../../../engine/replay/index.ts';
import { describeDesync } from '../../base/text.ts';
import type { Pool } from '../../pool/pool.ts';
import type { LocalCartridge } from '../build/build.ts';
import { verifyTask } from '../tasks.ts';
import { captureTask } from './capture.ts';
import { type Golden, goldenPlace, listGoldens, pruneCartridges, readGolden, writeGolden } from './folder.ts';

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
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Makes a replay a golden of today's code, and freezes that code. Nothing is written unless all is well. */
export async function addGolden(
  pool: Pool,
  script: Script,
  cartridge: LocalCartridge,
  options: AddOptions,
): Promise<Golden> {
  const { game } = cartridge;
  checkName(options.name, options.dir, game);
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

/** A golden is committed, so its name must work in a checkout on any system. */
export function checkName(name: string, dir: string, game: string): void {
  const refusal = (cause: string): RetickError =>
    new RetickError('bad_usage', `${quote(name)} cannot name a golden. ${cause}`);
  if (!NAME.test(name)) throw refusal('Give --name up to 80 letters, digits, dots, - and _.');
  if (DEVICE_NAME.test(name)) throw refusal('Windows keeps that name for a device. Choose another --name.');
  const folded = (text: string): string => text.normalize('NFD').toUpperCase().toLowerCase();
  const twin = listGoldens(dir).find(
    (other) => other.game === game && other.name !== name && folded(other.name) === folded(name),
  );
  if (twin)
    throw refusal(`On Windows or macOS it would be the same file as ${twin.replayFile}. Choose another --name.`);
}

export function portableSource({ source }: LocalCartridge, summaryFile: string): string | undefined {
  return source && isAbsolute(source)
    ? relative(resolve(dirname(summaryFile)), source)
        .split(sep)
        .join('/')
    : undefined;
}
