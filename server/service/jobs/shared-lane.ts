import type pg from 'pg';
import type PgBoss from 'pg-boss';
import { messageOf } from '../../../engine/base/index.ts';
import { concurrencyOf, type JobContext, type JobKind, type SendOptions } from './job.ts';

type Job = PgBoss.Job<{ payload: never; client?: SendOptions['client'] }>;

/** A worker renews the lease while it runs a job. Once it has run out, the job goes to another worker. */
export const LEASE_SECONDS = 60;

const RENEW_MILLISECONDS = 10_000;
const POLL_MILLISECONDS = 250;

/**
 * Takes one kind of job from the shared queue. pg-boss's own `work` rests after every job, renews no lease, and does
 * not catch a failure to mark a job done.
 */
export class SharedLane {
  private readonly boss: PgBoss;
  private readonly connections: pg.Pool;
  private readonly kind: JobKind;
  private readonly context: JobContext;
  private readonly stopping: AbortSignal;
  private readonly running = new Map<Job, Promise<void>>();
  private wake: () => void = () => {};

  constructor(boss: PgBoss, connections: pg.Pool, kind: JobKind, context: JobContext, stopping: AbortSignal) {
    this.boss = boss;
    this.connections = connections;
    this.kind = kind;
    this.context = context;
    this.stopping = stopping;
  }

  /** Resolves once it has been stopped and its jobs have ended. */
  async work(): Promise<void> {
    const warn = (err: unknown): void => this.context.log.warn({ err }, 'a job will be run again');
    const renewing = setInterval(() => this.renewLeases().catch(warn), RENEW_MILLISECONDS);
    while (!this.stopping.aborted) {
      const woken = new Promise<void>((resolve) => (this.wake = resolve));
      const job = await this.fetch().catch(warn);
      if (job) {
        const done = this.run(job).catch(warn);
        this.running.set(
          job,
          done.finally(() => this.running.delete(job) && this.wake()),
        );
      } else {
        const timer = setTimeout(this.wake, POLL_MILLISECONDS);
        await woken;
        clearTimeout(timer);
      }
    }
    await Promise.all(this.running.values());
    clearInterval(renewing);
  }

  private async fetch(): Promise<Job | undefined> {
    if (this.kind.canRun?.(this.context) === false) return undefined;
    const slots = concurrencyOf(this.kind, this.context);
    const { size } = this.running;
    // As in `Turns`, there are as many spare slots as usual ones.
    if (size >= 2 * slots || (size >= slots && !(await this.isNextForNewClient()))) return undefined;
    return (await this.boss.fetch<Job['data']>(this.kind.name))[0];
  }

  private async isNextForNewClient(): Promise<boolean> {
    const clients = [...this.running.keys()].map(({ data }) => data.client ?? null);
    const { rows } = await this.connections.query(
      `select data->>'client' as client from pgboss.job where name = $1 and state < 'active' and start_after < now()
        order by priority desc, created_on, id limit 1`,
      [this.kind.name],
    );
    return rows.length > 0 && !clients.includes(rows[0].client);
  }

  private async run({ id, data }: Job): Promise<void> {
    const { boss, kind, context } = this;
    try {
      await kind.run(data.payload, context);
    } catch (err) {
      if (!this.stopping.aborted) context.log.error({ err, job: kind.name }, 'job failed');
      return boss.fail(kind.name, id, { message: messageOf(err) });
    }
    await boss.complete(kind.name, id);
  }

  private async renewLeases(): Promise<void> {
    const ids = [...this.running.keys()].map(({ id }) => id);
    const renew = "update pgboss.job set started_on = now() where name = $1 and id = any($2) and state = 'active'";
    if (ids.length > 0) await this.connections.query(renew, [this.kind.name, ids]);
  }
}
