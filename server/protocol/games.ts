import { type Static, Type } from 'typebox';
import { GameId, listOf, orNull, Sha256, shape } from './schemas.ts';

export const GameParams = Type.Object({ game: GameId });
export const CartridgeParams = Type.Object({ hash: Sha256 });

export const CartridgeInfo = shape(
  { hash: Type.String(), version: Type.Integer(), hasView: Type.Boolean() },
  { description: "A game's built code: the modules `/api/cartridges/:hash/rules.js` and `view.js`." },
);
export type CartridgeInfo = Static<typeof CartridgeInfo>;

export const GameInfo = shape({
  id: Type.String(),
  title: Type.String(),
  description: Type.String(),
  /** What a new session plays. It changes when `serve --game` rebuilds. */
  cartridge: CartridgeInfo,
  buildError: orNull(Type.String(), 'Why the latest save did not build. The cartridge before it stays in use.'),
  versions: listOf(Type.Integer(), 'The rules versions that have a leaderboard, the highest first.'),
});
export type GameInfo = Static<typeof GameInfo>;
