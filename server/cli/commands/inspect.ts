import { type Command, Option } from 'commander';
import { abridge, RetickError, toJson } from '../../../engine/base/index.ts';
import { presenceOf } from '../../../engine/game/index.ts';
import { digestOf, headerOf, isSealed, type Script } from '../../../engine/replay/index.ts';
import type { Desync } from '../../../engine/run/index.ts';
import { naming } from '../../base/files.ts';
import { count, describeDesync, describeEvent, describePlayer, describeRun } from '../../base/text.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import { withPool } from '../../pool/pool.ts';
import type { ReplayInfo } from '../../protocol/types.ts';
import { describeViewCrash } from '../../protocol/view-crash.ts';
import { stateTask, verifyTask } from '../../tools/tasks.ts';
import { type CartridgeOptions, findCartridge } from '../common/cartridges.ts';
import { cartridgesOption, dataOption, gameOption, jsonOption, parseTick } from '../common/options.ts';
import { EXIT, exitWith, note, noteUnused, printResult } from '../common/output.ts';
import { openReplay } from '../common/replays.ts';
import { viewCrashOf } from '../common/view-crash.ts';

interface Options extends CartridgeOptions {
  readonly at?: number;
  readonly events?: boolean;
}

const MAX_CLAIM_LENGTH = 500;

export default function define(command: Command): void {
  command
    .argument('<replay>', 'a file in either form, or a share link')
    .addOption(new Option('--at <tick>', 'print the state at this tick').argParser(parseTick).conflicts('events'))
    .option('--events', "list the game's events and its machines' transitions")
    .addOption(gameOption())
    .addOption(cartridgesOption())
    .addOption(dataOption())
    .addOption(jsonOption())
    .action((file: string, options: Options) => naming(file, () => run(file, options)));
}

async function run(file: string, options: Options): Promise<void> {
  const replay = await openReplay(file);
  const { at: tick, events: keepEvents } = options;
  if (tick === undefined && !keepEvents) {
    const { game, cartridges, data } = options;
    const code = replay.viewCrash && game !== undefined ? await findCartridge(replay, options, file) : undefined;
    if (!code) noteUnused({ game, cartridges }, 'without --at or --events');
    return showHeader(replay, await viewCrashOf(replay, data, code?.cartridge));
  }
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

/** Needs no cartridge, so it also says what a file of an unknown game is. */
function showHeader(replay: Script, viewCrash: ReplayInfo['viewCrash']): void {
  const { game, version, ticks, tickRate, ending, inputs, commands, moves } = replay;
  const digest = isSealed(replay) ? digestOf(replay) : undefined;
  const presence = presenceOf(replay);
  const unended = isSealed(replay) ? 'unfinished' : 'none: a script without checkpoints';
  const rows = {
    game: version === undefined ? game : `${game}, rules ${version}`,
    cartridge: replay.cartridge,
    'played by': describePlayer(replay.playedBy),
    players: replay.players === 1 ? undefined : replay.players,
    seed: replay.seed,
    setup: JSON.stringify(replay.setup),
    length: tickRate ? describeRun(ticks, tickRate, null) : count(ticks, 'tick'),
    log: `${count(inputs.length, 'input change')}, ${count(commands.length - presence.length, 'command')}${moves ? `, ${count(moves.length, 'move')}` : ''}`,
    presence: presence.length > 0 ? count(presence.length, 'change') : undefined,
    ending:
      ending?.reason === 'fault'
        ? `a fault, which the file words as ${abridge(ending.message, MAX_CLAIM_LENGTH)}`
        : (ending?.reason ?? unended),
    crash: viewCrash && describeViewCrash(viewCrash),
    parent: replay.parent && `${replay.parent.digest}, until tick ${replay.parent.tick}`,
    digest,
  };
  const lines = Object.entries(rows).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name.padEnd(11)}${value}`],
  );
  printResult({ ...headerOf(replay), ticks, ending, viewCrash, digest }, lines.join('\n'));
}
