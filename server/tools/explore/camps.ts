import type { Random } from '../../../engine/numbers/index.ts';
import type { Style } from './styles.ts';
import type { Camp } from './trail.ts';

/** How one try plays. */
export interface Manner {
  readonly style: Style;
  readonly bot: string | undefined;
  /** How many ticks it goes on after its last news. */
  readonly patience: number;
}

interface Site {
  readonly camp: Camp;
  readonly promise: number;
  /** Of the try that got there. */
  readonly manner?: Manner;
}

const MAX_CAMPS = 64;
/** How many tries a camp is charged when a later one, about as promising, takes over. */
const OVERTAKEN_TRIES = 50;

/** The places from which one run's tries start. The newest and most promising get the most. */
export class Camps {
  private readonly sites: (Site & { tries: number })[] = [];

  constructor(first: Site) {
    this.add(first);
  }

  add(site: Site): void {
    for (const older of this.sites) if (older.promise <= 2 * site.promise) older.tries += OVERTAKEN_TRIES;
    this.sites.push({ ...site, tries: 0 });
    if (this.sites.length <= MAX_CAMPS) return;
    const weights = this.weights();
    this.sites.splice(weights.indexOf(Math.min(...weights)), 1);
  }

  choose(random: Random): Site {
    const site = this.sites[random.weighted(this.weights())]!;
    site.tries += 1;
    return site;
  }

  private weights(): number[] {
    return this.sites.map(({ promise, tries }) => (promise / (10 + tries)) ** 2);
  }
}
