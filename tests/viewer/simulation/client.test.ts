import { expose } from 'comlink';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeReplay, type Game, seal } from '../../../engine/index.ts';
import { findChange } from '../../../viewer/parts/panels/find-change.ts';
import { changesOfTick } from '../../../viewer/parts/panels/tick-changes.ts';
import { SimulationClient } from '../../../viewer/simulation/client.ts';
import { SimulationHost } from '../../../viewer/simulation/host.ts';
import { parseWatchedPath, watchedValue } from '../../../viewer/simulation/watched-path.ts';
import arena from '../../support/arena.ts';
import { arenaScripts, emptyScript, SEEDED, straightStates } from '../../support/scripts.ts';

const FEW = { ...SEEDED, numRuns: 8 };

/** The real client and host, joined by a channel as they are by a worker. */
function open(file: Uint8Array) {
  const { port1, port2 } = new MessageChannel();
  expose(new SimulationHost(async () => arena as Game), port1);
  const worker = Object.assign(port2, { terminate: () => port2.close() });
  return SimulationClient.open(worker as unknown as Worker, { rules: '', file });
}

test('of many waiting seeks only the newest runs, and it waits for indexing', async () => {
  const client = await open(encodeReplay(seal(arena, emptyScript(arena, 3000)).replay));
  const moments = await Promise.all([10, 3000, 50, 2990].map((tick) => client.seek(tick)));
  expect(moments.map((moment) => moment?.state.tick)).toEqual([undefined, undefined, undefined, 2990]);
  client.close();
});

test("an error keeps its code on the page's side", async () => {
  await expect(open(Uint8Array.of(1, 2, 3))).rejects.toMatchObject({ name: 'RetickError', code: 'foreign_file' });
});

test('plots, the search for a change and the changes of a tick agree with a straight run', () =>
  fc.assert(
    fc.asyncProperty(arenaScripts, fc.nat(), async (script, pick) => {
      const states = straightStates(arena, script);
      const client = await open(encodeReplay(seal(arena, script).replay));
      await client.reach();
      const read = (path: string, tick: number) => watchedValue(states[tick], parseWatchedPath(path)!);
      const counts = states.map(({ world }) => world.mites.length);
      const [plotted] = await client.host.series(['world.mites'], 0, script.ticks);
      expect([...plotted!]).toEqual(counts);

      const tick = pick % states.length;
      const changeTicks = [...counts.keys()].filter((at) => at > 0 && counts[at] !== counts[at - 1]);
      const search = { path: 'world.mites.length', tick, signal: new AbortController().signal, report() {} };
      expect(await findChange(client, { ...search, direction: 1 })).toBe(changeTicks.find((at) => at > tick));
      expect(await findChange(client, { ...search, direction: -1 })).toBe(changeTicks.findLast((at) => at < tick));

      for (const at of changeTicks) {
        const changes = changesOfTick(await client.host.tickRecord(at)).filter(({ path }) =>
          path.startsWith('world.mites'),
        );
        expect(changes.length).toBeGreaterThan(0);
        expect(changes).toEqual(
          changes.map(({ path }) => ({ path, before: read(path, at - 1), after: read(path, at) })),
        );
      }
      client.close();
    }),
    FEW,
  ));
