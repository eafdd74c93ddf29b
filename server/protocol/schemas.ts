import { type Static, type TSchema, Type } from 'typebox';
import { LIMITS } from '../../engine/base/index.ts';
import type { ReplayInfo } from './types.ts';

export const orNull = <Schema extends TSchema>(schema: Schema) => Type.Union([schema, Type.Null()]);

export const Id = Type.String({ pattern: '^[A-Za-z0-9_-]{22}$' });
export const Sha256 = Type.String({ pattern: '^[0-9a-f]{64}$' });
export const GameId = Type.String({ pattern: '^[a-z0-9][a-z0-9_-]{0,63}$' });
export const Tick = Type.Integer({ minimum: 0, maximum: LIMITS.ticks });
export const IdParams = Type.Object({ id: Id });
export const Status = Type.Enum(['recording', 'pending', 'verified', 'desynced', 'failed']);

export const PAGING = {
  cursor: Type.Optional(Type.String({ maxLength: 100, description: 'The `next` of the page before.' })),
  limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
};

export const ErrorBody = Type.Object(
  { code: Type.String(), message: Type.String(), nextChunk: Type.Optional(Type.Integer()) },
  { description: 'A refusal or a failure.' },
);

export const Cartridge = Type.Object({ hash: Type.String(), version: Type.Integer(), hasView: Type.Boolean() });

export const Game = Type.Object({
  id: Type.String(),
  title: Type.String(),
  description: Type.String(),
  cartridge: Cartridge,
  buildError: orNull(Type.String()),
  versions: Type.Unsafe<readonly number[]>(Type.Array(Type.Integer())),
});

const ReplayFields = Type.Object({
  id: Type.String(),
  game: Type.String(),
  gameTitle: Type.String(),
  version: Type.Integer(),
  title: Type.String(),
  ticks: Type.Integer(),
  tickRate: Type.Integer(),
  seed: Type.Integer(),
  status: Status,
  finished: Type.Boolean(),
  outcome: orNull(Type.Object({ score: Type.Number(), over: Type.Boolean() }, { additionalProperties: true })),
  desync: orNull(Type.Object({ tick: Type.Integer(), lastGoodTick: orNull(Type.Integer()) })),
  problem: orNull(Type.String()),
  cartridge: orNull(Cartridge),
  standIn: Type.Boolean(),
  playedBy: Type.Union([Type.Enum(['person', 'script']), Type.Object({ bot: Type.String() })]),
  digest: orNull(Type.String()),
  parent: orNull(Type.Object({ digest: Type.String(), tick: Type.Integer(), id: orNull(Type.String()) })),
  public: Type.Boolean(),
  unranked: orNull(Type.String()),
  editable: Type.Boolean(),
  mine: Type.Boolean(),
  createdAt: Type.String({ format: 'date-time' }),
});

/** An answer holds only what its schema names, so this fails to compile if the schema lacks one of the type's fields. */
type Matching<Fields extends ReplayInfo> = Fields;

export const Replay = Type.Unsafe<Matching<Static<typeof ReplayFields>>>(ReplayFields);
export const ReplayList = Type.Object({ replays: Type.Array(Replay), next: orNull(Type.String()) });
export const Link = Type.Object({ id: Type.String(), url: Type.String() });

/** The answers of a route: these, and an error for every other status. */
export function answers<const Answers extends Record<number, unknown>>(
  own: Answers,
): Answers & { default: typeof ErrorBody } {
  return { ...own, default: ErrorBody };
}

/** An answer that is not JSON. */
export function media(type: string, description: string) {
  return {
    description,
    content: { [type]: { schema: Type.Unsafe<Uint8Array | string>({ type: 'string', format: 'binary' }) } },
  };
}

export function nothing(description: string) {
  return Type.Unsafe<undefined>({ type: 'null', description });
}
