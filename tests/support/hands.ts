import { createRandom } from '../../engine/numbers/index.ts';
import type { InputEntry } from '../../engine/replay/index.ts';

/** A press, from one tick up to another. */
export interface Press {
  button: string;
  from: number;
  to: number;
}

/** A model of a person who steers: one of these buttons at a time, each held for an uneven while. */
export function steering(seed: number, buttons: readonly string[], ticks: number): Press[] {
  const random = createRandom(seed);
  return pressesUntil(ticks, () => [random.pick(buttons), random.int(2, 20), random.int(5, 40)]);
}

/** A model of a person who hammers one button, six times a second and almost evenly. */
export function hammering(seed: number, button: string, ticks: number): Press[] {
  const random = createRandom(seed);
  const about = (usual: number): number => usual + random.pick([-1, 0, 0, 1]);
  return pressesUntil(ticks, () => [button, about(5), about(5)]);
}

function pressesUntil(ticks: number, next: () => [button: string, wait: number, hold: number]): Press[] {
  const presses: Press[] = [];
  for (;;) {
    const [button, wait, hold] = next();
    const from = (presses.at(-1)?.to ?? 0) + wait;
    if (from + hold > ticks) return presses;
    presses.push({ button, from, to: from + hold });
  }
}

export function inputsOf(presses: readonly Press[]): InputEntry[] {
  const ticks = [...new Set(presses.flatMap(({ from, to }) => [from, to]))].sort((one, other) => one - other);
  return ticks.map((tick) => {
    const held = presses.filter(({ from, to }) => from <= tick && tick < to).map(({ button }) => button);
    return { tick, player: 0, held: [...new Set(held)] };
  });
}

export function shifted(presses: readonly Press[], ticks: number): Press[] {
  return presses.map(({ button, from, to }) => ({ button, from: from + ticks, to: to + ticks }));
}
