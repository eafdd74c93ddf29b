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
