type Work = () => Promise<unknown>;

/**
 * Shares some slots between clients. The client with the least work running goes next, and equals take turns.
 * Work cannot be interrupted, so a client with none running may also take a spare slot. There are as many spare
 * slots as usual ones, and so no client ever waits for a single other.
 */
export class Turns {
  private readonly slots: number;
  /** The client that has waited longest for a turn comes first. */
  private readonly waiting = new Map<string, Set<Work>>();
  private readonly running = new Map<string, number>();
  private runningCount = 0;

  constructor(slots: number) {
    this.slots = slots;
  }

  /** Starts the work when its turn comes. It must not reject. The result takes it out of the line, if it still waits. */
  add(client: string, work: Work): () => boolean {
    this.waiting.set(client, (this.waiting.get(client) ?? new Set()).add(work));
    this.fill();
    return () => this.remove(client, work);
  }

  private remove(client: string, work: Work): boolean {
    const line = this.waiting.get(client);
    const wasWaiting = line?.delete(work) ?? false;
    if (line?.size === 0) this.waiting.delete(client);
    return wasWaiting;
  }

  private fill(): void {
    for (let client = this.nextClient(); client !== undefined; client = this.nextClient()) this.start(client);
  }

  private nextClient(): string | undefined {
    if (this.runningCount >= 2 * this.slots) return undefined;
    let next: string | undefined;
    for (const client of this.waiting.keys()) {
      const running = this.running.get(client);
      if (running === undefined) return client;
      if (next === undefined || running < this.running.get(next)!) next = client;
    }
    return this.runningCount < this.slots ? next : undefined;
  }

  private start(client: string): void {
    const [work] = this.waiting.get(client)!;
    this.remove(client, work!);
    this.count(client, 1);
    void work!().finally(() => {
      this.count(client, -1);
      this.sendToBack(client);
      this.fill();
    });
  }

  private sendToBack(client: string): void {
    const line = this.waiting.get(client);
    if (line && this.waiting.delete(client)) this.waiting.set(client, line);
  }

  private count(client: string, change: number): void {
    const running = (this.running.get(client) ?? 0) + change;
    if (running > 0) this.running.set(client, running);
    else this.running.delete(client);
    this.runningCount += change;
  }
}
