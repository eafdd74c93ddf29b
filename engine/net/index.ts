export { Budget } from './budget.ts';
export {
  type DesyncReport,
  isRelayMessage,
  MAX_PLAYER_MESSAGE_BYTES,
  type PlayerMessage,
  type RelayMessage,
  type SeatView,
} from './messages.ts';
export { checkMove, MAX_WAITING_MOVES, type MoveSchemas, movesOf } from './moves.ts';
export { type MatchOptions, openMatch } from './opening.ts';
export { MatchPlayer, type PlayerPhase, type PlayerStats, type ReadTurn } from './player.ts';
export { type Dispute, type Ruling, referee } from './referee.ts';
export { Relay, type RelayRequest, type RelaySeat } from './relay.ts';
export type { Turn } from './unconfirmed.ts';
