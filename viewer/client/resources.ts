// `retick/client/resources`: the code behind resources. Only a page whose game has some fetches it.
export { prepare } from '../../engine/game/index.ts';
