import { type Static, Type } from 'typebox';
import { listOf, orNull, shape } from './schemas.ts';

const Text = Type.String();
const Count = Type.Integer();
const CHANGED = { state: Count, behaviour: Count, crash: Count };

const ImpactCounts = shape(
  { identical: Count, ...CHANGED, skipped: Count },
  { description: '`state` has the same events, length and outcome; `skipped` does not play on its own cartridge.' },
);
export type ImpactClass = keyof Static<typeof ImpactCounts>;

const ImpactExample = shape(
  {
    id: orNull(Text, "Null unless the replay is public or the caller's own, or the caller sees all."),
    url: orNull(Text, 'The page that compares both runs. Null when `id` is.'),
    goldenCommand: orNull(Text, 'The command that makes it a golden, for a caller who sees all.'),
    ticks: Count,
    tick: Type.Integer({ description: 'Where the divergence begins; for a crash, where the new code fails.' }),
    change: orNull(
      shape({ path: Text, a: orNull(Text), b: orNull(Text) }),
      'The first change, with both values as short JSON. A value is null where that side lacks the field.',
    ),
    message: orNull(Text),
  },
  { description: "The group's shortest replay." },
);
export type ImpactExample = Static<typeof ImpactExample>;

const ImpactGroup = shape({
  class: Type.Enum(['state', 'behaviour', 'crash', 'skipped']),
  field: Type.String({ description: 'The first field that differs, as in `world.enemies[*].hp`, or what failed.' }),
  states: listOf(Text, 'The active states, as in `director.boss.fighting`.'),
  count: Count,
  example: ImpactExample,
});
export type ImpactGroup = Static<typeof ImpactGroup>;

/** Also what `retick impact --json` prints. */
export const ImpactReport = shape({
  id: Text,
  url: Type.String({ description: "The report's page." }),
  game: Text,
  gameTitle: Text,
  tickRate: Count,
  against: shape({ hash: Text, version: Count }, { description: 'The new code.' }),
  ignore: listOf(Text),
  selection: Type.String({ description: 'How the replays were chosen, in words.' }),
  createdAt: Type.String({ format: 'date-time' }),
  total: Count,
  done: Type.Integer({ description: 'How many of `total` have run. The other figures cover those.' }),
  changed: Type.Integer({ description: '`state`, `behaviour` and `crash` together.' }),
  counts: ImpactCounts,
  groups: listOf(ImpactGroup, 'The most serious class first, and within it the largest group.'),
  moreGroups: Type.Integer({ description: 'How many smaller groups were left out.' }),
  onsets: shape(
    { spanTicks: Count, spans: listOf(shape(CHANGED)) },
    { description: 'How many divergences begin in each span of `spanTicks`, from tick 0 on.' },
  ),
  caveat: Text,
});
export type ImpactReport = Static<typeof ImpactReport>;
