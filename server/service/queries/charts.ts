import type { MachineOutline } from '../../../engine/game/index.ts';
import { type Loadable, unplayedGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';

/** What a game declares, against which its events are read. */
export interface Charts {
  readonly milestones: readonly string[];
  /** By the name that a transition event has as `machine`. */
  readonly machines: Readonly<Record<string, MachineOutline>>;
}

export const chartsTask: Task<Loadable, Charts> = defineTask(import.meta.url, 'chartsTask', (cartridge) => {
  const { milestones, machines } = unplayedGame(cartridge);
  const outlines = Object.entries(machines).map(([name, { outline }]) => [name, outline]);
  return { milestones, machines: Object.fromEntries(outlines) };
});
