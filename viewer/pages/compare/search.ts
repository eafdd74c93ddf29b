import { compareBehaviour, type Divergence, type Side, searchDivergence } from '../../../engine/diff/index.ts';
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
  private sides!: [Side, Side];
  private ignore: readonly string[] = [];

  constructor(loadRules: (url: string) => Promise<Game>) {
    this.loadRules = loadRules;
  }

  async find({ sides: [a, b], ignore }: SearchRequest, report: (tick: number) => void): Promise<Found> {
    const game = await this.loadRules(a.rules);
    this.ignore = ignore;
    this.sides = [
      { game, replay: readReplay(a.file).replay },
      { game: a.rules === b.rules ? game : await this.loadRules(b.rules), replay: readReplay(b.file).replay },
    ];
    const search = searchDivergence(...this.sides, { ignore });
    for (let reportedAt = performance.now(); ; ) {
      const next = search.next();
      if (next.done) {
        const { fault, ...found } = next.value;
        return { ...found, ...(fault && { fault: { side: fault.side, message: fault.error.message } }) };
      }
      if (performance.now() - reportedAt < REPORT_MILLISECONDS) continue;
      reportedAt = performance.now();
      report(next.value);
    }
  }

  /** Whether the runs of the last `find` have the same events, length and outcome. */
  behaveAlike(): boolean {
    return compareBehaviour(...this.sides, { ignore: this.ignore }).same;
  }
}
