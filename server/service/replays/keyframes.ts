// Stored keyframes let a viewer start anywhere, and leave a live session's verdict only its last seconds to play.
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { RetickError } from '../../../engine/base/index.ts';
import type { JobContext, JobKind } from '../jobs/job.ts';
import { rulesOf } from '../jobs/survey.ts';
import { whileWanted } from '../jobs/wanted.ts';
import { NO_CARTRIDGE } from '../store/cartridges.ts';
import type { NewKeyframes } from '../store/keyframes.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Service } from './context.ts';
import { keyframeTicks } from './keyframe-maker.ts';
import { DEAD_END, keyframesTask } from './play-tasks.ts';
import { tickRateOf, timeLimitMilliseconds } from './time-limit.ts';

interface Order {
  readonly id: string;
  /** The tick that someone found no keyframe for. Without it, the job goes on from the replay's last. */
  readonly missedTick?: number;
  readonly client: string | null;
}

/** It plays a replay from one keyframe to its end, and keeps the new ones. */
export const keyframesJob: JobKind<Order> = {
  name: 'keyframes',
  concurrency: (threads) => threads - 1,
  async run({ id, missedTick, client }, context) {
    const { store, pool } = context;
    const row = await store.replays.get(id);
    if (!row || !(await canMakeMore(store, row))) return;
    const from = await store.keyframes.latest(row, missedTick ?? row.ticks);
    const ticks = row.ticks - (from?.tick ?? 0);
    if (ticks < intervalOf(row) || (from && missedTick !== undefined)) return;
    const tickRate = tickRateOf(row);
    // The search for module state plays the first second, and a chunk holds at least one tick.
    const excerpt = await store.chunks.excerpt(id, tickRate, from?.tick ?? 0);
    if (excerpt.opening.length === 0) return;
    const input = { ...excerpt, from, cartridge: await rulesOf(store, row.cartridge) };
    const limits = { game: row.game, timeLimitMilliseconds: timeLimitMilliseconds(ticks, tickRate) };
    const made = await whileWanted(
      async () => (await store.replays.get(id)) !== undefined,
      (signal) => pool.run(keyframesTask, input, { ...limits, client: `keyframes ${client}`, signal }),
    ).catch((error) => {
      // The verdict will say what is wrong.
      if (error instanceof RetickError) return DEAD_END;
      throw error;
    });
    if (made) await keepKeyframes(context, row, made);
  },
};

/** Call it when a live session has grown from `before` to this many ticks. */
export function keepUpWith(context: JobContext, before: ReplayRow, ticks: number): void {
  const interval = intervalOf(before);
  if (Math.floor(ticks / interval) > Math.floor(before.ticks / interval))
    void order(context, { id: before.id, client: before.sender });
}

/** The text of the last keyframe up to a tick. If the cache has lost it, it is made again for the next who asks. */
export async function findKeyframe(
  service: Service,
  row: ReplayRow,
  tick: number,
  client: string,
): Promise<string | undefined> {
  const { store } = service;
  const found = await store.keyframes.latest(row, tick);
  if (found) return (await promisify(gunzip)(found.bytes)).toString();
  const isLost = Math.min(tick, row.ticks) >= intervalOf(row) && (await canMakeMore(store, row));
  if (isLost && (await hasRoom(service)))
    await order(service, { id: row.id, missedTick: tick, client: `watching ${client}` });
  return undefined;
}

/** Without them things take longer, and nothing else changes. */
export async function keepKeyframes({ store, log }: JobContext, row: ReplayRow, made: NewKeyframes): Promise<void> {
  await store.keyframes.put(row, made).catch((err) => log.debug({ err }, 'keyframes were not kept'));
}

/** A pending replay's are made by its verification. */
async function canMakeMore({ cartridges, keyframes }: Store, row: ReplayRow): Promise<boolean> {
  if (row.status === 'pending' || row.cartridge === NO_CARTRIDGE || (await keyframes.isDeadEnd(row))) return false;
  return (await cartridges.describe([row.cartridge])).get(row.cartridge)?.captured === 0;
}

function order({ jobs, log }: JobContext, wanted: Order): Promise<void> {
  return jobs
    .send(keyframesJob, wanted, { key: wanted.id, client: wanted.client })
    .catch((err) => log.warn({ err }, 'could not queue the making of keyframes'));
}

function hasRoom({ needRoom }: Service): Promise<boolean> {
  return needRoom().then(
    () => true,
    () => false,
  );
}

function intervalOf(row: ReplayRow): number {
  return keyframeTicks(tickRateOf(row));
}
