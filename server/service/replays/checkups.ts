import { messageOf } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { Pool } from '../../pool/pool.ts';
import type { GameInfo } from '../../protocol/types.ts';
import type { Logger } from '../jobs/job.ts';

type Findings = GameInfo['findings'];

/** Half as long as the doctor's own runs. */
const QUICK_TICKS = 900;
const MAX_FINDINGS = 20;

/** Runs the doctor's quick checks on saved games, each in a process of its own, so that no rebuild or verdict waits. */
export class Checkups {
  private readonly log: Logger;
  /** By game. */
  private readonly running = new Map<string, Pool>();
  private readonly latest = new Map<string, { readonly hash: string; readonly findings: Findings }>();

  constructor(log: Logger) {
    this.log = log;
  }

  /** Empty until the checks of these very rules are done. */
  findingsOf(game: string, hash: string): Findings {
    const latest = this.latest.get(game);
    return latest?.hash === hash ? latest.findings : [];
  }

  /** Never fails, and need not be awaited. */
  async start(cartridge: Cartridge): Promise<void> {
    const { game, hash } = cartridge;
    this.cancel(game);
    const pool = new Pool({ threads: 1, readyThreads: 0 });
    this.running.set(game, pool);
    const findings = await check(pool, cartridge);
    if (this.running.get(game) !== pool) return;
    this.cancel(game);
    this.latest.set(game, { hash, findings });
    for (const { kind, message } of findings) this.log.warn({ game, kind }, `The doctor found: ${message}`);
    if (findings.length === 0) this.log.info({ game }, "The doctor's quick checks found nothing.");
  }

  cancel(game: string): void {
    void this.running.get(game)?.close();
    this.running.delete(game);
  }

  close(): void {
    for (const game of this.running.keys()) this.cancel(game);
  }
}

async function check(pool: Pool, cartridge: Cartridge): Promise<Findings> {
  try {
    // A server whose games are never saved has no use for these.
    const { DOCTOR_DEFAULTS, diagnose } = await import('../../tools/doctor/doctor.ts');
    const { describeFinding } = await import('../../tools/doctor/finding.ts');
    const { findings } = await diagnose(pool, cartridge, { ...DOCTOR_DEFAULTS, ticks: QUICK_TICKS, replays: [] });
    return findings
      .slice(0, MAX_FINDINGS)
      .map((finding) => ({ kind: finding.kind, message: describeFinding(finding) }));
  } catch (error) {
    // Such as an endless loop, or a bot that fails.
    return [{ kind: 'exception', message: messageOf(error) }];
  }
}
