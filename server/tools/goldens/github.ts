// On GitHub Actions, a failing golden gets an annotation at its file and a row in the job's summary.
import { appendFile } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { escapeUnseen, messageOf, oneLine } from '../../../engine/base/index.ts';
import { count, describeValue } from '../../base/text.ts';
import { explain, headline } from './explain.ts';
import { fullName, type GoldenPlace } from './folder.ts';
import type { Attempt } from './runner.ts';

/** GitHub drops a summary of over 1 MB. */
const MAX_FIELDS_A_GOLDEN = 5;
const MAX_ROWS = 500;

/** Does nothing elsewhere. `places` says where each golden is, since one that cannot be read does not know. */
export async function reportToGitHub(
  places: readonly GoldenPlace[],
  attempts: readonly Attempt[],
  print: (line: string) => void,
): Promise<void> {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY, GITHUB_WORKSPACE } = process.env;
  const failures = attempts.filter(({ result }) => !result.ok);
  if (GITHUB_ACTIONS !== 'true' || failures.length === 0) return;
  for (const { result, golden } of failures) {
    const { replayFile } = places.find((place) => fullName(place) === fullName(result))!;
    const file = relative(GITHUB_WORKSPACE || '.', replayFile).replaceAll(sep, '/');
    const message = escapeUnseen([headline(result), ...explain(result, golden?.replay.tickRate)].join('\n'));
    const properties = `file=${escapeProperty(file)},title=${escapeProperty(headline(result))}`;
    print(`::error ${properties}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
  }
  if (!GITHUB_STEP_SUMMARY) return;
  await appendFile(GITHUB_STEP_SUMMARY, summaryOf(failures, attempts.length)).catch((error) =>
    print(`The job summary could not be written: ${messageOf(error)}`),
  );
}

function escapeProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}

function summaryOf(failures: readonly Attempt[], total: number): string {
  const rows = failures.flatMap(rowsOf).map((cells) => `| ${cells.join(' | ')} |`);
  return [
    '',
    `### ${failures.length} of ${count(total, 'golden')} failed`,
    '',
    '| golden | tick | field | expected | actual |',
    '|---|--:|---|---|---|',
    ...rows.slice(0, MAX_ROWS),
    '',
    ...(rows.length > MAX_ROWS ? [`The log has ${rows.length - MAX_ROWS} more.`, ''] : []),
    '',
  ].join('\n');
}

function rowsOf({ result }: Attempt): string[][] {
  const { tick, changes, problem, unreached } = result;
  const start = [code(fullName(result)), String(tick ?? '')];
  const fields = changes
    .slice(0, MAX_FIELDS_A_GOLDEN)
    .map(({ path, a, b }) => [path, describeValue(a, b), describeValue(b, a)].map(code));
  if (changes.length > fields.length) fields.push([`and ${changes.length - fields.length} more`, '', '']);
  if (problem) fields.push(['', '', code(problem)]);
  if (unreached.length > 0) fields.push(['events', code(unreached.join(', ')), 'never reached']);
  return fields.map((cells) => [...start, ...cells]);
}

/** Nothing is markup inside a code span whose fence is longer than any run of backticks in it. A bar still ends a cell. */
function code(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)));
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + oneLine(text).replaceAll('|', '\\|') + padding + fence;
}
