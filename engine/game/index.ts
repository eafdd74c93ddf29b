export { completeSetup, takesNoArguments } from './arguments.ts';
export { type Bundle, type HostModules, openBundle, openRules, USUAL_MODULES } from './cartridge.ts';
export { engineOf } from './engine.ts';
export type { Game, Inheritance, PastRun } from './game.ts';
export { HOST_MODULES } from './host-modules.ts';
export {
  type Bindings,
  completeInput,
  completeInputs,
  type Input,
  type InputLayout,
  type PartialInput,
  restingValue,
  sameInput,
} from './input.ts';
export { PLAY_MODULES } from './play-modules.ts';
export { prepare } from './prepare.ts';
export {
  isPresence,
  type PresenceEntry,
  type PresenceStatus,
  presenceCommand,
  presenceOf,
  usesCommands,
} from './presence.ts';
export { sampleCommand, sampleValue } from './sample.ts';
export { checkSeats, ONE_SEAT, type Seats, seatsOf } from './seats.ts';
export {
  type Command,
  completeMove,
  type GameEvent,
  isMove,
  type Move,
  NO_COMMANDS,
  type Outcome,
  type State,
  withMoves,
} from './state.ts';
export {
  activePaths,
  isActive,
  isTransition,
  type MachineState,
  type MachineStates,
  readMachines,
  TRANSITION,
  type TransitionEvent,
} from './statechart/machine-state.ts';
export type { MachineReader } from './statechart/machines.ts';
export type { MachineOutline, StateOutline, TransitionOutline } from './statechart/outline.ts';
