export { type Keyframe, Simulation, type TickChecks, type TickMode } from './simulation.ts';
export { start } from './start.ts';
export { step } from './step.ts';
