import fc from 'fast-check';
import type { Game, Script, State } from '../../engine/index.ts';
import { Playback } from '../../engine/run/playback.ts';
import { inMode } from '../../engine/tick/tick-apart.ts';

export const SEEDED = { seed: 20_261_225, numRuns: 40 };

const entry = fc.record({
  gap: fc.integer({ min: 1, max: 25 }),
  player: fc.integer({ min: 0, max: 1 }),
  held: fc.subarray(['fire', 'pause']),
  axes: fc.record({ aimX: fc.integer({ min: -100, max: 100 }), aimY: fc.integer({ min: 10, max: 200 }) }),
  spawn: fc.option(fc.constantFrom('left', 'right'), { freq: 2 }),
});

/** Any play of the arena game: two players, axes, pauses, commands and a setup. */
export const arenaScripts: fc.Arbitrary<Script> = fc
  .tuple(fc.nat(0xffff_ffff), fc.nat(9), fc.array(entry, { maxLength: 40, size: 'max' }), fc.nat(130))
  .map(([seed, bonus, entries, tail]) => {
    const script: Script = { game: 'arena', seed, setup: { bonus }, ticks: 0, inputs: [], commands: [] };
    for (const { gap, player, held, axes, spawn } of entries) {
      script.ticks += gap;
      script.inputs.push({ tick: script.ticks, player, held, axes: { ...axes } });
      if (spawn) script.commands.push({ tick: script.ticks, name: 'spawn', args: [spawn] });
    }
    script.ticks += tail;
    return script;
  });

export function emptyScript(game: Game, ticks: number, more: Partial<Script> = {}): Script {
  return { game: game.id, seed: 1, setup: {}, ticks, inputs: [], commands: [], ...more };
}

/** Every state of a straight run under immer, the reference for all other ways to reach one. */
export function straightStates(game: Game, script: Script): State[] {
  const playback = Playback.start(game, script, inMode('immer'));
  const states = [playback.simulation.snapshot()];
  while (!playback.done) {
    playback.next();
    states.push(playback.simulation.snapshot());
  }
  return states;
}
