import { type Divergence, findDivergence, type Side, unmatchedPaths, Walker } from '../../../engine/diff/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { readReplay } from '../../../engine/replay/index.ts';
import type { OpenRequest } from '../../simulation/contract.ts';

export interface SearchRequest {
  readonly sides: readonly [OpenRequest, OpenRequest];
  readonly ignore: readonly string[];
}

/** A divergence in a form that passes between threads. */
export interface Found extends Omit<Divergence, 'fault'> {
  readonly fault?: { readonly side: 'a' | 'b'; readonly message: string };
}

const REPORT_MILLISECONDS = 100;

/** Looks for the first difference, in a worker of its own, which the page ends to call the search off. */
export class SearchHost {
  private readonly loadRules: (url: string) => Promise<Game>;
  private walker!: Walker;
  private foundTick: number | null = null;

  constructor(loadRules: (url: string) => Promise<Game>) {
    this.loadRules = loadRules;
  }

  async find({ sides: [a, b], ignore }: SearchRequest, report: (tick: number) => void): Promise<Found> {
    this.walker?.dispose();
    this.walker = new Walker(await this.open(a), await this.open(b), {
      ignore,
      sameRules: a.rules === b.rules,
      mayCompile: false,
    });
    let reportedAt = performance.now();
    const { fault, ...found } = findDivergence(this.walker, (tick) => {
      if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
      reportedAt = performance.now();
      report(tick);
    });
    this.foundTick = found.tick;
    return { ...found, ...(fault && { fault: { side: fault.side, message: fault.error.message } }) };
  }

  /** The ignored paths that lead to nothing in either run, and so are probably mistyped. */
  async findUnmatched({ sides, ignore }: SearchRequest): Promise<readonly string[]> {
    let paths = ignore;
    for (const side of sides) if (paths.length > 0) paths = unmatchedPaths(await this.open(side), paths);
    return paths;
  }

  /** Whether the runs of the last `find` have the same events, length and outcome. */
  behaveAlike(): boolean {
    return this.foundTick === null || this.walker.playOn(this.foundTick).alike;
  }

  /** A load for each run, even of the same rules, so that no two share module state. */
  private async open({ rules, file }: OpenRequest): Promise<Side> {
    return { game: await this.loadRules(rules), replay: readReplay(file).replay };
  }
}
