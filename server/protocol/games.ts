import { type Static, Type } from 'typebox';
import { MAX_SITE_SCRIPTS } from './constants.ts';
import { GameId, listOf, orNull, Sha256, shape } from './schemas.ts';

export const GameParams = Type.Object({ game: GameId });
export const CartridgeParams = Type.Object({ hash: Sha256 });
export const DraftQuery = Type.Object({ draft: Type.Optional(Sha256) });

export const CartridgeInfo = shape(
  {
    hash: Type.String(),
    version: Type.Integer(),
    hasView: Type.Boolean(),
    captured: Type.Optional(
      Type.Boolean({ description: "It is a page's folder, served at `/captured/:hash/play/` and `replay/`." }),
    ),
    draft: Type.Optional(
      Type.String({ description: 'Names a view that is newer than the one which replays get: `view.js?draft=`.' }),
    ),
  },
  { description: "A game's built code: the modules `/api/cartridges/:hash/rules.js` and `view.js`." },
);
export type CartridgeInfo = Static<typeof CartridgeInfo>;

export const GameInfo = shape({
  id: Type.String(),
  title: Type.String(),
  description: Type.String(),
  /** What a new session plays. It changes when `serve --game` rebuilds. */
  cartridge: CartridgeInfo,
  captured: Type.Optional(Type.Boolean({ description: 'It is a page that was written without Retick.' })),
  shipped: Type.Boolean({ description: 'It came with Retick, so its rules change only with their version.' }),
  buildError: orNull(Type.String(), 'Why the latest save did not build. The cartridge before it stays in use.'),
  findings: listOf(
    shape({ kind: Type.String(), message: Type.String() }),
    "What the doctor's quick checks found in the latest save. They end a few seconds after the build.",
  ),
  versions: listOf(Type.Integer(), 'The rules versions that have a leaderboard, the highest first.'),
});
export type GameInfo = Static<typeof GameInfo>;

export const SiteScript = shape(
  {
    name: Type.String({ pattern: '^[^/\\x00]{1,255}$', description: 'Without its folder.' }),
    code: Type.String(),
    sourceMap: Type.String(),
  },
  {
    description: "A script of the game's own site. It is never run or served: it says where a crash on that site was.",
  },
);
export type SiteScript = Static<typeof SiteScript>;

export const SentCartridge = shape({
  hash: Sha256,
  game: GameId,
  version: Type.Integer({ minimum: 0, maximum: 2_147_483_647 }),
  rules: Type.String(),
  // Not a union, for which the validator would turn null into an empty string.
  view: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
  sourceMap: Type.Unsafe<string | null>({ type: ['string', 'null'] }),
  viewSourceMap: Type.Optional(Type.String()),
  site: Type.Optional(Type.Array(SiteScript, { maxItems: MAX_SITE_SCRIPTS })),
});
export type SentCartridge = Static<typeof SentCartridge>;

export const Publication = shape({
  game: Type.String(),
  version: Type.Integer(),
  cartridge: Type.String({ description: 'Its hash.' }),
  url: Type.String({ description: 'Where the game can be played.' }),
  changed: Type.Boolean({ description: 'False if the server already offered this very cartridge.' }),
  waiting: Type.Integer({ description: 'How many stored runs waited for it.' }),
  notice: Type.Optional(Type.String({ description: 'Why the server kept an earlier view.' })),
});
export type Publication = Static<typeof Publication>;
