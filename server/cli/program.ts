import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT } from '../base/files.ts';
import { useJson } from './common/output.ts';

/** What commands/NAME.ts exports by default: it gives the command its arguments, options and action. */
export type DefineCommand = (command: Command) => void;

const COMMANDS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  'Play and share:': {
    serve: 'serve the games, the viewer and the replay store',
    init: 'write a small working game into a folder',
    build: 'write a game as a static site that records its runs',
    export: 'write a replay as one page that plays offline',
  },
  'Replays:': {
    record: 'let a bot play, and write the replay',
    verify: 'play replays again and compare their checkpoints',
    inspect: "show a replay's header, its events, or its state at a tick",
    convert: 'turn a replay into its binary or JSON form',
    diff: 'find the first tick at which two runs differ',
  },
  'Testing a game:': {
    golden: 'keep replays as regression tests',
    doctor: 'find what in a game would desync later',
    fuzz: "play random input against a game's invariants",
    match: 'let bots play online over a simulated network',
    impact: 'try a rule change on every stored replay',
  },
  'Asking questions:': {
    crashes: 'list the crashes in stored replays by group, and try a fix on them',
    query: 'run SQL over the stored replays, their events and their states',
    demo: "fill the store with bots' runs, for a first look",
  },
  'Running a service:': {
    backup: 'copy the store while it is in use',
    prune: 'delete old replays from the store',
    publish: "give a running server a game's cartridge",
    push: 'upload replays to a server',
    pull: 'download replays from a server',
    worker: 'run queued jobs from a shared database',
    'copy-store': 'copy one store into another',
  },
};

/** Only the command that was asked for is loaded, so that none pays for another's libraries. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const program = new Command('retick')
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', '\nExit status: 0 done or the same, 1 a difference or fault was found, 2 bad input.');
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [group, commands] of Object.entries(COMMANDS)) {
    for (const [name, summary] of Object.entries(commands)) {
      const command = program.command(name).description(summary).helpGroup(group);
      if (name !== wanted) continue;
      const define: DefineCommand = (await import(`./commands/${name}.ts`)).default;
      define(command);
    }
  }
  if (args.includes('--json')) useJson();
  await program.parseAsync(args, { from: 'user' });
}
