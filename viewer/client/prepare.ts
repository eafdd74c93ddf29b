// A file of its own, so that the code behind resources is fetched only for a game that has some.
export { prepare } from '../../engine/game/index.ts';
