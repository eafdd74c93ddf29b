export { type Keyframe, Simulation } from './simulation.ts';
export { start } from './start.ts';
export { step } from './step.ts';
export { inMode, type TickMode } from './tick-apart.ts';
