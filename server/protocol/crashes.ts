import { type Static, Type } from 'typebox';
import { MAX_LABELS } from './labels.ts';
import { listOf, orNull, shape } from './schemas.ts';

const Text = Type.String();
const Count = Type.Integer();
const Time = Type.String({ format: 'date-time' });
const Place = orNull(Text, 'The function, file and line, as in `hurt (enemies.ts:12:5)`. Null if no stack shows it.');

const CrashKind = Type.Enum(['rules', 'view', 'page'], { description: "`page` is a captured game's." });
export type CrashKind = Static<typeof CrashKind>;

export const ViewCrashInfo = shape(
  { tick: Count, message: Text, place: Place },
  { description: 'The first error that the view threw. It ends nothing, and the run still ranks.' },
);

/** Also what `retick crashes --json` lists. */
export const CrashGroup = shape({
  id: Text,
  game: Text,
  kind: CrashKind,
  message: Text,
  place: Place,
  count: Type.Integer({ description: 'How many replays have it.' }),
  versions: listOf(Count, 'Their rules versions, the lowest first.'),
  firstAt: Time,
  lastAt: Time,
  example: shape(
    {
      id: Text,
      url: Type.String({ description: 'Opens it at the tick before the crash.' }),
      tick: Type.Integer({ description: 'The tick of the crash.' }),
      ticks: Count,
      tickRate: Count,
      goldenCommand: orNull(Text, 'The command that makes it a golden, for a caller who sees all.'),
    },
    { description: 'The replay that crashes soonest.' },
  ),
});
export type CrashGroup = Static<typeof CrashGroup>;

export const CrashList = shape({
  groups: listOf(CrashGroup, 'The largest first.'),
  moreGroups: Type.Integer({ description: 'How many smaller groups were left out.' }),
});
export type CrashList = Static<typeof CrashList>;

const dayOrTime = (description: string) =>
  Type.Optional(Type.String({ anyOf: [{ format: 'date' }, { format: 'date-time' }], description }));

export const CrashQuery = Type.Object({
  version: Type.Optional(Type.Integer({ minimum: 0, maximum: 2_147_483_647 })),
  since: dayOrTime('A day in UTC, as in `2026-03-01`, or a time.'),
  until: dayOrTime('The same. A day counts to its end.'),
  label: Type.Optional(Type.Array(Text, { maxItems: MAX_LABELS, description: 'As in `build=1.4.2`.' })),
  playedBy: Type.Optional(Type.Enum(['person', 'bot', 'script'])),
});
export type CrashQuery = Readonly<Partial<Static<typeof CrashQuery>>>;
