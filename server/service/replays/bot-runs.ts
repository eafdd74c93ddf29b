// Fills a store with bots' runs, so that there is something to ask about before anyone has played.
import { createHash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import pMap from 'p-map';
import { encodeReplay } from '../../../engine/replay/index.ts';
import { type BuiltCartridge, buildCartridge } from '../../tools/build/build.ts';
import { recordTask } from '../../tools/tasks.ts';
import { UNCHECKED } from '../store/replays.ts';
import type { Service } from './context.ts';
import { admit } from './intake.ts';
import { describeFile } from './read-tasks.ts';
import { queueVerification } from './verification.ts';

export interface BotRunOptions {
  /** Each is one that the service serves. */
  readonly games: readonly string[];
  readonly runs: number;
  readonly ticks: number;
  onProgress(waiting: number): void;
}

const POLL_MILLISECONDS = 100;

/** The game's bots take turns, on seeds from 1. A run that is there already, or was deleted, is not played again. */
export async function stockBotRuns(
  service: Service,
  { games, runs, ticks, onProgress }: BotRunOptions,
): Promise<{ game: string; runs: number; added: number }[]> {
  const { pool } = service;
  const seeds = Array.from({ length: runs }, (_, index) => index + 1);
  const results = [];
  let waiting = games.length * runs;
  onProgress(waiting);
  for (const name of games) {
    const cartridge = await buildCartridge(name, pool);
    const stock = async (seed: number): Promise<boolean> => {
      const isNew = await stockRun(service, cartridge, seed, ticks);
      onProgress(--waiting);
      return isNew;
    };
    const added = await pMap(seeds, stock, { concurrency: pool.threads });
    results.push({ game: cartridge.game, runs, added: added.filter(Boolean).length });
  }
  return results;
}

async function stockRun(service: Service, cartridge: BuiltCartridge, seed: number, ticks: number): Promise<boolean> {
  const { store, pool } = service;
  const { game, hash, outline } = cartridge;
  const id = createHash('sha256').update(`bot ${hash} ${seed} ${ticks}`).digest().subarray(0, 16).toString('base64url');
  if (await store.replays.wasDeleted(id)) return false;
  const stored = await store.replays.get(id);
  if (stored?.status === 'pending') await queueVerification(service, stored);
  if (!stored) {
    const bot = outline.bots[seed % outline.bots.length]!;
    const { replay } = await pool.run(recordTask, { cartridge, options: { seed, ticks, bot } }, { game });
    const labelled = { ...replay, meta: { ...replay.meta, labels: { source: 'demo', bot } } };
    const arrival = { id, owner: null, sealed: 1, public: 1, title: `The ${bot} bot on seed ${seed}` } as const;
    await admit(service, describeFile(labelled, encodeReplay(labelled), false), arrival, service.readers);
  }
  await untilChecked(service, id);
  return !stored;
}

async function untilChecked({ store }: Service, id: string): Promise<void> {
  for (let row = await store.replays.get(id); row?.status === 'pending' && row.problem !== UNCHECKED; ) {
    await delay(POLL_MILLISECONDS);
    row = await store.replays.get(id);
  }
}
