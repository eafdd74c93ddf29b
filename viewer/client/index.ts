// `retick/client`: plays a game in its author's own page, and records it.
/// <reference path="./cartridge-import.d.ts" preserve="true" />
export type { Phase } from './live-session.ts';
export { type Play, play } from './play.ts';
export type { Cartridge, PlayFrame, PlayOptions, RunOptions } from './play-options.ts';
export type { UploadStanding } from './site-recording.ts';
