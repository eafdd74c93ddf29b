import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Replay } from 'retick';
import { expect, test } from 'vitest';
import { parsePath, valueAt } from '../../engine/base/path.ts';
import { Playback } from '../../engine/run/playback.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { SHIPPED_REPLAYS } from '../../server/cartridges/frozen.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { SHIPPED_GAMES } from '../../server/cartridges/source.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { readGolden, selectGoldens } from '../../server/tools/goldens/folder.ts';
import { retick, scratchFolder } from '../support/cli.ts';

/** In each game, how fast the player walks. */
const CONSTANTS: Record<string, { file: string; name: string; field: RegExp }> = {
  digdug: { file: 'data.ts', name: 'firstStepTicks', field: /^world\.player\.\w*[sS]tep/ },
  spellloop: { file: 'data/player.ts', name: 'speed', field: /^world\.player\.[xy]$/ },
  garden: { file: 'data/gardener.ts', name: 'speed', field: /^world\.players\[\d\]\.[xy]$/ },
};

/** Found without `diff`: the first tick at which the two worlds read differently as text. */
async function firstDifference(replay: Replay, games: string[]) {
  const runs = await Promise.all(
    games.map(async (game) => Playback.start(loadGame(await buildCartridge(game)), replay)),
  );
  for (; !runs[0]!.done; runs.forEach((run) => void run.next())) {
    const [a, b] = runs.map(({ simulation }) => simulation.peek());
    if (JSON.stringify(a!.world) !== JSON.stringify(b!.world)) return { tick: a!.tick, a, b };
  }
  return undefined;
}

test.for(SHIPPED_GAMES)('a changed constant in %s fails a golden with the right tick and field', async (game) => {
  const { file, name, field } = CONSTANTS[game]!;
  const folder = scratchFolder();
  cpSync(join(PACKAGE_ROOT, 'machines', game), folder, { recursive: true });
  const source = readFileSync(join(folder, file), 'utf8');
  writeFileSync(join(folder, file), source.replace(`${name}: `, `${name}: 1 + `));

  const goldens = await Promise.all(selectGoldens(SHIPPED_REPLAYS, game).map(readGolden));
  for (const golden of goldens.sort((a, b) => a.replay.ticks - b.replay.ticks)) {
    const expected = await firstDifference(golden.replay, [game, folder]);
    if (!expected) continue;
    const args = ['golden', 'test', golden.name, '--dir', SHIPPED_REPLAYS, '--game', '.', '--json'];
    const { status, json } = await retick(folder, args);
    expect(status).toBe(1);
    expect(json).toMatchObject([{ name: golden.name, ok: false, tick: expected.tick }]);
    expect(json[0].changes.map(({ path }: { path: string }) => path)).toContainEqual(expect.stringMatching(field));
    const { path, a, b } = json[0].changes.find(({ path }: { path: string }) => field.test(path));
    expect([a, b]).toEqual([valueAt(expected.a, parsePath(path)!), valueAt(expected.b, parsePath(path)!)]);
    return;
  }
  expect.unreachable(`No golden of ${game} notices ${name}.`);
});
