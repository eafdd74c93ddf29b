import type { Script } from '../../engine/replay/index.ts';

/** The log with the tick that failed, to be played under code that may have mended the fault. */
export function withFaultTick(script: Script): Script {
  const { ending, ticks, inputs, commands, moves = [] } = script;
  if (ending?.reason !== 'fault') return script;
  return {
    ...script,
    ticks: ticks + 1,
    inputs: [...inputs, ...ending.inputs],
    commands: [...commands, ...ending.commands],
    moves: [...moves, ...(ending.moves ?? [])],
  };
}
