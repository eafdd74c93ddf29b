import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import { withPool } from '../../pool/pool.ts';
import { buildOnce } from '../../tools/build/build.ts';
import { DOCTOR_DEFAULTS, diagnose } from '../../tools/doctor/doctor.ts';
import { describeFinding } from '../../tools/doctor/finding.ts';
import { describeReach } from '../../tools/explore/reach.ts';
import { jsonObject, jsonOption, parsePlayers, parseSeed, parseTick, wholeNumber } from '../common/options.ts';
import { EXIT, exitWith, printResult } from '../common/output.ts';
import { openReplay } from '../common/replays.ts';

interface Options {
  readonly seed: number;
  readonly runs: number;
  readonly ticks: number;
  readonly players?: number;
  readonly setup?: Record<string, unknown>;
}

export default function define(command: Command): void {
  command
    .argument('<game>', "a shipped game's id, or a path")
    .argument('[replays...]', "replays to examine in place of the doctor's own runs")
    .option('--seed <n>', 'the seed of its own runs', parseSeed, DOCTOR_DEFAULTS.seed)
    .option('--runs <n>', 'how many runs look for play to examine', wholeNumber(1, 1000), DOCTOR_DEFAULTS.runs)
    .option('--ticks <n>', 'the most ticks in each of its own runs', parseTick, DOCTOR_DEFAULTS.ticks)
    .option('--players <n>', 'how many play in its own runs; by default each number that the game allows', parsePlayers)
    .option('--setup <json>', 'fields for the setup of its own runs', jsonObject)
    .addOption(jsonOption())
    .action(run);
}

async function run(game: string, files: string[], options: Options): Promise<void> {
  const cartridge = await buildOnce(game);
  const replays = await Promise.all(files.map(openReplay));
  const { findings, ticks, reach } = await withPool((pool) => diagnose(pool, cartridge, { ...options, replays }));
  const ok = findings.length === 0;
  const verdict = ok ? 'nothing found' : count(findings.length, 'finding');
  const summary = `${cartridge.game}: ${verdict} in ${reach ? 'its code and ' : ''}${count(ticks, 'tick')} of play.`;
  const listed = findings.map((finding) => ({ ...finding, message: describeFinding(finding) }));
  const lines = listed.map(({ kind, message }) => `${kind}\n  ${message}\n`);
  printResult(
    { ok, ticks, findings: listed, reach },
    [...lines, summary, ...(reach ? describeReach(reach) : [])].join('\n'),
  );
  if (!ok) exitWith(EXIT.found);
}
