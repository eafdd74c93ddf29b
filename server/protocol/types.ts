// The API's types without their schemas. Clients import this file, so that they never load typebox.

export type * from './crashes.ts';
export type * from './exports.ts';
export type * from './games.ts';
export type * from './impact.ts';
export type * from './insights.ts';
export type * from './ranking.ts';
export type * from './replays.ts';
export type * from './rooms.ts';
export type { ApiError } from './schemas.ts';
export type * from './server.ts';
export type * from './site.ts';
