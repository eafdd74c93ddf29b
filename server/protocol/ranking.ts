import { type Static, Type } from 'typebox';
import { Id, orNull, Sha256, shape, Tick } from './schemas.ts';

export const RunOutline = shape(
  {
    id: Id,
    cartridge: Sha256,
    seed: Type.Integer({ minimum: 0, maximum: 0xffff_ffff }),
    setup: Type.Record(Type.String(), Type.Unknown()),
    parent: Type.Optional(shape({ digest: Sha256, tick: Tick })),
    usesCommands: Type.Boolean(),
  },
  { description: 'A run that is about to be played, and the id that it will be uploaded under.' },
);
export type RunOutline = Static<typeof RunOutline>;

export const RankForecast = shape({
  unranked: orNull(Type.String(), 'Why the run will not rank, or null if nothing speaks against it so far.'),
  awaitsAncestor: Type.Boolean({ description: 'The reason is an ancestor that may yet be verified, so ask again.' }),
});
export type RankForecast = Static<typeof RankForecast>;

export const DailySeed = shape({
  day: Type.String({ description: 'In UTC, as in `2031-05-17`.' }),
  seed: Type.Integer(),
  endsAt: Type.String({ format: 'date-time' }),
});
export type DailySeed = Static<typeof DailySeed>;

const Place = shape({ rank: Type.Integer(), of: Type.Integer() });
export type Place = Static<typeof Place>;

export const Places = shape(
  {
    mode: Type.String(),
    day: orNull(Type.String()),
    allTime: orNull(Place, 'Null unless the run is verified and ranked.'),
    daily: orNull(Place, 'On the leaderboard of `day`.'),
    best: orNull(
      shape({ id: Type.String(), score: Type.Number() }),
      "The caller's best other ranked run with these rules, players and mode.",
    ),
  },
  { description: "An unlisted run gets the places that it would take, without its player's other runs on that seed." },
);
export type Places = Static<typeof Places>;
