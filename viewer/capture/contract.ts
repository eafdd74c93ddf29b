// The headless runner holds frames too, so the types are in the protocol.
export type * from '../../server/protocol/page.ts';
