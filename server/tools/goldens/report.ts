import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFileSafely } from '../../base/files.ts';
import { escapeMarkup } from '../../base/text.ts';
import { picturesPage } from '../../headless/pictures.ts';
import { exportHtml } from '../export-html.ts';
import type { MachineGaps } from './coverage.ts';
import { explain, headline } from './explain.ts';
import { fullName } from './folder.ts';
import type { Attempt } from './runner.ts';

/** Writes junit.xml, coverage.json, and for each failure that has two sides a page that compares them offline. */
export async function writeReport(
  folder: string,
  attempts: readonly Attempt[],
  gaps: readonly MachineGaps[],
): Promise<void> {
  await writeFileSafely(join(folder, 'junit.xml'), junit(attempts));
  await writeFileSafely(join(folder, 'coverage.json'), `${JSON.stringify(gaps, null, 2)}\n`);
  for (const attempt of attempts) {
    const [file, page] = [join(folder, `${fullName(attempt.result)}.html`), await comparisonPage(attempt)];
    // A page from an earlier run must not outlive its failure.
    await (page ? writeFileSafely(file, page) : rm(file, { force: true }));
  }
}

async function comparisonPage({ golden, frozen, current, result, ignored }: Attempt): Promise<string | undefined> {
  if (!golden || !frozen || !current || !result.command) return undefined;
  const { replay } = golden;
  if (result.pictures)
    return picturesPage(headline(result), explain({ ...result, pictures: undefined, kind: null }), result.pictures, {
      a: 'Expected',
      b: 'Actual',
    });
  return exportHtml({
    title: headline(result),
    sides: [
      { cartridge: frozen, replay, label: 'Expected' },
      { cartridge: current, replay, label: 'Actual' },
    ],
    tick: result.tick,
    ignore: ignored,
  });
}

function junit(attempts: readonly Attempt[]): string {
  const games = [...new Set(attempts.map(({ result }) => result.game))];
  const suites = games.flatMap((game) => {
    const ofGame = attempts.filter(({ result }) => result.game === game);
    return [`  <testsuite name="${xml(game)}" ${totals(ofGame)}>`, ...ofGame.flatMap(testCase), '  </testsuite>'];
  });
  const declaration = '<?xml version="1.0" encoding="UTF-8"?>';
  return [declaration, `<testsuites name="goldens" ${totals(attempts)}>`, ...suites, '</testsuites>', ''].join('\n');
}

function totals(attempts: readonly Attempt[]): string {
  const failures = attempts.filter(({ result }) => !result.ok).length;
  const seconds = attempts.reduce((sum, { seconds = 0 }) => sum + seconds, 0);
  return `tests="${attempts.length}" failures="${failures}" errors="0" time="${seconds.toFixed(3)}"`;
}

function testCase({ result, golden, seconds = 0 }: Attempt): string[] {
  const opening = `    <testcase classname="${xml(result.game)}" name="${xml(result.name)}" time="${seconds.toFixed(3)}"`;
  if (result.ok) return [`${opening}/>`];
  const text = xml(explain(result, golden?.replay.tickRate).join('\n'));
  const failure = `      <failure message="${xml(headline(result))}" type="${result.kind ?? 'error'}">${text}</failure>`;
  return [`${opening}>`, failure, '    </testcase>'];
}

/** XML has no way to hold most control characters, not even as references. */
function xml(text: string): string {
  return escapeMarkup(text).replace(/(?![\n\t])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
}
