import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { verify } from 'retick';
import { expect, test } from 'vitest';
import { isSealed } from '../../engine/replay/types.ts';
import { readReplayFile } from '../../server/base/files.ts';
import { frozenName, readFrozenCartridges, SHIPPED_REPLAYS } from '../../server/cartridges/frozen.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { SHIPPED_GAMES } from '../../server/cartridges/source.ts';
import { listShowcase } from '../../server/service/replays/showcase.ts';
import { listGoldens, readGolden, witnessFile } from '../../server/tools/goldens/folder.ts';

const FOLDER = join(SHIPPED_REPLAYS, 'cartridges');
const cartridges = await readFrozenCartridges(FOLDER);
const goldens = await Promise.all(listGoldens(SHIPPED_REPLAYS).map(readGolden));

test.for(cartridges.map((cartridge) => [frozenName(cartridge), cartridge] as const))(
  '%s has a replay that verifies on it',
  async ([, cartridge]) => {
    const witness = witnessFile(FOLDER, cartridge);
    const own = goldens.map(({ replay }) => replay).filter((replay) => replay.cartridge === cartridge.hash);
    const replay = existsSync(witness)
      ? (await readReplayFile(witness)).replay
      : own.sort((a, b) => a.ticks - b.ticks)[0];
    expect(replay, 'it belongs to no golden and no released version, so delete it').toBeDefined();
    expect([isSealed(replay!), replay!.cartridge]).toEqual([true, cartridge.hash]);
    expect(verify(loadGame(cartridge), replay!)).toMatchObject({ ok: true, ticks: replay!.ticks });
  },
);

test("each golden's cartridge is frozen, and nothing else is in that folder", () => {
  const hashes = cartridges.map(({ hash }) => hash);
  expect(goldens.filter(({ replay }) => !hashes.includes(replay.cartridge!)).map(({ name }) => name)).toEqual([]);
  const allowed = cartridges.flatMap((cartridge) => [
    join(FOLDER, frozenName(cartridge)),
    witnessFile(FOLDER, cartridge),
  ]);
  expect(readdirSync(FOLDER).filter((name) => !allowed.includes(join(FOLDER, name)))).toEqual([]);
});

test('each shipped game has a replay for the first page', async () => {
  expect(new Set((await listShowcase()).map(({ game }) => game))).toEqual(new Set(SHIPPED_GAMES));
});
