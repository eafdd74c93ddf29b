import { type Command, Option } from 'commander';
import { abridge } from '../../../engine/base/index.ts';
import { presenceOf } from '../../../engine/game/index.ts';
import { digestOf, headerOf, isSealed, type Script } from '../../../engine/replay/index.ts';
import { naming } from '../../base/files.ts';
import { count, describePlayer, describeRun } from '../../base/text.ts';
import type { ReplayInfo } from '../../protocol/types.ts';
import { describeViewCrash } from '../../protocol/view-crash.ts';
import type { InspectOptions } from '../common/inspect-play.ts';
import { cartridgesOption, dataOption, gameOption, jsonOption, parseTick } from '../common/options.ts';
import { noteUnused, printResult } from '../common/output.ts';
import { openReplay } from '../common/replays.ts';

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
    .action((file: string, options: InspectOptions) => naming(file, () => run(file, options)));
}

/** What runs a game is loaded only when needed, since it takes several times as long as reading a header. */
async function run(file: string, options: InspectOptions): Promise<void> {
  const replay = await openReplay(file);
  const { at, events, game, cartridges, data } = options;
  if (at !== undefined || events) return (await import('../common/inspect-play.ts')).showPlay(file, replay, options);
  const findCode = async () => (await import('../common/cartridges.ts')).findCartridge(replay, options, file);
  const code = replay.viewCrash && game !== undefined ? await findCode() : undefined;
  if (!code) noteUnused({ game, cartridges }, 'without --at or --events');
  const findCrash = async () => (await import('../common/view-crash.ts')).viewCrashOf(replay, data, code?.cartridge);
  showHeader(replay, replay.viewCrash && (await findCrash()));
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
