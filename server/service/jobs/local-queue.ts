import { Turns } from '../../base/turns.ts';
import { concurrencyOf, type JobContext, type JobKind, type JobQueue, type SendOptions } from './job.ts';

interface Lane {
  readonly turns: Turns;
  readonly waitingKeys: Set<string>;
}

/** Runs jobs in the process that sent them. It drops those that are sent before `work` or after `stop`. */
export class LocalQueue implements JobQueue {
  private readonly lanes = new Map<string, Lane>();
  private readonly running = new Set<Promise<unknown>>();
  private context: JobContext | undefined;

  async send<Payload>(kind: JobKind<Payload>, payload: Payload, { key, client }: SendOptions): Promise<void> {
    if (!this.context) return;
    const lane = this.lanes.get(kind.name) ?? {
      turns: new Turns(concurrencyOf(kind, this.context)),
      waitingKeys: new Set(),
    };
    this.lanes.set(kind.name, lane);
    if (lane.waitingKeys.has(key)) return;
    lane.waitingKeys.add(key);
    lane.turns.add(client ?? '', () => {
      lane.waitingKeys.delete(key);
      const job = this.run(kind, payload).finally(() => this.running.delete(job));
      this.running.add(job);
      return job;
    });
  }

  work(context: JobContext): void {
    this.context = context;
  }

  async stop(): Promise<void> {
    this.context = undefined;
    await Promise.all(this.running);
  }

  private async run<Payload>(kind: JobKind<Payload>, payload: Payload): Promise<void> {
    try {
      if (this.context) await kind.run(payload, this.context);
    } catch (err) {
      this.context?.log.error({ err, job: kind.name }, 'job failed');
    }
  }
}
