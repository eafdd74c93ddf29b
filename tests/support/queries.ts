import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { readReplay } from '../../engine/index.ts';
import { withPool } from '../../server/pool/pool.ts';
import type { JobContext } from '../../server/service/jobs/job.ts';
import { buildProbe } from '../../server/service/queries/build-probe.ts';
import type { SamplingProbe } from '../../server/service/queries/probe.ts';
import { Questions, questionOf } from '../../server/service/queries/questions.ts';
import { SqlProcess } from '../../server/service/queries/sql-process.ts';
import { asObjects } from '../../server/service/queries/table.ts';
import type { Audience } from '../../server/service/store/probes.ts';
import { stateTask, verifyTask } from '../../server/tools/tasks.ts';
import { writeFiles } from './cli.ts';

export const EVERYONE: Audience = { seesAll: true, owners: [] };

/** Asks questions of a store in this process, as `retick query` does. */
export function askerOf(context: JobContext, folder: string) {
  const sqlProcess = new SqlProcess();
  const questions = new Questions(context.store, async () => context, sqlProcess);
  return {
    questions,
    probeOf(source: string) {
      const name = `${randomUUID().slice(0, 8)}/probe.ts`;
      writeFiles(folder, { [name]: source });
      return buildProbe(context.store, join(folder, name));
    },
    async ask(sql: string, probe?: SamplingProbe, audience = EVERYONE) {
      const question = questionOf(await sqlProcess.check(sql), audience, probe);
      const played = await questions.fill(question);
      const { result, tally } = await questions.answer(question, [{ sql }]);
      // biome-ignore lint/suspicious/noExplicitAny: each test knows the columns that it asked for
      return { rows: asObjects(result[0]!) as any[], played, ...tally };
    },
  };
}

/** What `inspect` says of a stored replay, by the tasks that it runs. */
export async function inspectorOf({ store }: Pick<JobContext, 'store'>, id: string) {
  const cartridge = (await store.cartridges.get((await store.replays.get(id))!.cartridge))!;
  const { replay } = readReplay((await store.chunks.file(id))!);
  const options = { game: replay.game };
  const { events, ticks } = await withPool((pool) =>
    pool.run(verifyTask, { cartridge, replay, keepEvents: true }, options),
  );
  return {
    ticks,
    events: JSON.parse(JSON.stringify(events)),
    // biome-ignore lint/suspicious/noExplicitAny: each test knows its game's world
    stateAt: async (tick: number): Promise<any> =>
      (await withPool((pool) => pool.run(stateTask, { cartridge, replay, tick }, options))).state,
  };
}
