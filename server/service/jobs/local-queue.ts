import { concurrencyOf, type JobContext, type JobKind, type JobQueue, type SendOptions } from './job.ts';

interface Lane {
  readonly kind: JobKind<unknown>;
  /** Payloads by key, oldest first. */
  readonly waiting: Map<string, unknown>;
  readonly running: Set<Promise<void>>;
}

/** Runs jobs in the process that sent them. */
export class LocalQueue implements JobQueue {
  private readonly lanes = new Map<string, Lane>();
  private context: JobContext | undefined;

  async send<Payload>(kind: JobKind<Payload>, payload: Payload, { key }: SendOptions): Promise<void> {
    const lane: Lane = this.lanes.get(kind.name) ?? { kind, waiting: new Map(), running: new Set() };
    this.lanes.set(kind.name, lane);
    if (!lane.waiting.has(key)) lane.waiting.set(key, payload);
    this.fill(lane);
  }

  work(context: JobContext): void {
    this.context = context;
    for (const lane of this.lanes.values()) this.fill(lane);
  }

  async stop(): Promise<void> {
    this.context = undefined;
    await Promise.all([...this.lanes.values()].flatMap(({ running }) => [...running]));
  }

  private fill(lane: Lane): void {
    const { context } = this;
    const { kind, waiting, running } = lane;
    for (const [key, payload] of waiting) {
      if (!context || running.size >= concurrencyOf(kind, context)) return;
      waiting.delete(key);
      const job = Promise.resolve()
        .then(() => kind.run(payload, context))
        .catch((err) => this.context && context.log.error({ err, job: kind.name }, 'job failed'))
        .finally(() => {
          running.delete(job);
          this.fill(lane);
        });
      running.add(job);
    }
  }
}
