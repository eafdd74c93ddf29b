// The shipped games' goldens as the first release had them. They are never rewritten.
import { verify } from 'retick';
import { expect, test } from 'vitest';
import { readFrozenCartridges, SHIPPED_REPLAYS } from '../../server/cartridges/frozen.ts';
import { loadGame } from '../../server/cartridges/load.ts';
import { listGoldens, readGolden } from '../../server/tools/goldens/folder.ts';

const goldens = await Promise.all(listGoldens('tests/fixtures/released/rules-1').map(readGolden));
const shipped = await readFrozenCartridges(`${SHIPPED_REPLAYS}/cartridges`);

test.for(goldens)(
  '$game $name plays to its recorded outcome on a cartridge that still ships',
  ({ replay, summary }) => {
    const cartridge = shipped.find(({ hash }) => hash === replay.cartridge);
    const { ticks, outcome } = summary.recorded;
    expect(verify(loadGame(cartridge), replay)).toEqual({ ok: true, ticks, outcome });
  },
);
