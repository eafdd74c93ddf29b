import type { Coverage } from './tally.ts';

/** What the goldens of one game, taken together, leave out of one machine. */
export interface MachineGaps {
  readonly game: string;
  readonly machine: string;
  readonly states: number;
  readonly transitions: number;
  readonly unreachedStates: readonly string[];
  readonly unreachedTransitions: readonly string[];
}

export function findGaps(runs: readonly { readonly game: string; readonly coverage: Coverage }[]): MachineGaps[] {
  return [...new Set(runs.map(({ game }) => game))].flatMap((game) => {
    const coverages = runs.filter((run) => run.game === game).map(({ coverage }) => coverage);
    const machines: Coverage = Object.assign({}, ...coverages);
    return Object.entries(machines).map(([machine, all]) => {
      const unreached = (part: 'states' | 'transitions'): string[] =>
        Object.keys(all[part]).filter((name) => !coverages.some((coverage) => coverage[machine]?.[part][name]));
      return {
        game,
        machine,
        states: Object.keys(all.states).length,
        transitions: Object.keys(all.transitions).length,
        unreachedStates: unreached('states'),
        unreachedTransitions: unreached('transitions'),
      };
    });
  });
}

export function describeGaps(gaps: readonly MachineGaps[]): string[] {
  return gaps.flatMap(({ game, machine, states, transitions, unreachedStates, unreachedTransitions }) => [
    `${game} ${machine}: ${states - unreachedStates.length} of ${states} states, ${transitions - unreachedTransitions.length} of ${transitions} transitions`,
    ...unreachedStates.map((path) => `  no golden reaches ${path}`),
    ...unreachedTransitions.map((id) => `  no golden takes ${id}`),
  ]);
}
