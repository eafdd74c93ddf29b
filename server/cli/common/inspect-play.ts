import { RetickError, toJson } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import type { Desync } from '../../../engine/run/index.ts';
import { describeDesync, describeEvent } from '../../base/text.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import { withPool } from '../../pool/pool.ts';
import { stateTask, verifyTask } from '../../tools/tasks.ts';
import { type CartridgeOptions, findCartridge } from './cartridges.ts';
import { EXIT, exitWith, note, printResult } from './output.ts';

export interface InspectOptions extends CartridgeOptions {
  readonly at?: number;
  readonly events?: boolean;
}

/** Plays a replay, and prints its state at a tick or its events. */
export async function showPlay(file: string, replay: Script, options: InspectOptions): Promise<void> {
  const { at: tick, events: keepEvents } = options;
  if (tick !== undefined && tick > replay.ticks)
    throw new RetickError('bad_usage', `There is no tick ${tick}: this replay ends at tick ${replay.ticks}.`);
  const { cartridge, standIn } = await findCartridge(replay, options, file);
  const { game } = cartridge;
  const warn = (desync: Desync | undefined): void => {
    if (!desync) return;
    if (standIn) throw new RetickError('missing_cartridge', missingCartridge(replay, cartridge));
    note(`This is not the run that was recorded: ${describeDesync(desync)}.`);
    // Looking at a log under other code is what --game is for.
    if (options.game === undefined || cartridge.hash === replay.cartridge) exitWith(EXIT.found);
  };
  if (tick !== undefined) {
    const { state, desync } = await withPool((pool) => pool.run(stateTask, { cartridge, replay, tick }, { game }));
    warn(desync);
    const shown = toJson(state);
    return printResult(shown, () => JSON.stringify(shown, null, 2));
  }
  const { events, desync, fault } = await withPool((pool) =>
    pool.run(verifyTask, { cartridge, replay, keepEvents }, { game }),
  );
  warn(desync);
  printResult(events, () => events.map((event) => describeEvent(event)).join('\n') || 'No events.');
  if (fault) throw new RetickError('rule_fault', fault.message);
}
