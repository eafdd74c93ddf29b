// `retick/client`: plays a game in its author's own page, and records it.
export type { Phase } from './live-session.ts';
export { type Play, play } from './play.ts';
export type { Cartridge, PlayFrame, PlayOptions, RunOptions } from './play-options.ts';
export type { UploadStanding } from './site-recording.ts';
