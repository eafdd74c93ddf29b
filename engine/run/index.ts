export { botPlayers, checkBot } from './bots.ts';
export { recordBranch } from './branch.ts';
export { entriesOfCommands } from './command-entries.ts';
export { Cursor, checkFits } from './cursor.ts';
export { type Desync, Playback } from './playback.ts';
export { type Recording, type RecordOptions, record, seal } from './record.ts';
export { Recorder, type RecorderOptions } from './recorder.ts';
export { Timeline } from './timeline.ts';
export { type Verdict, verify } from './verify.ts';
