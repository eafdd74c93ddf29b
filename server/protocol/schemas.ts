// The parts that the API's schemas are built from. A schema validates requests, filters answers, and gives both the
// OpenAPI document and the TypeScript type of the same name.

import {
  type Static,
  type TObject,
  type TProperties,
  type TSchema,
  type TSchemaOptions,
  type TUnsafe,
  Type,
} from 'typebox';
import { LIMITS } from '../../engine/base/index.ts';
import { ID_LENGTH } from './constants.ts';

/** An object whose type is read-only. */
export function shape<Fields extends TProperties>(
  fields: Fields,
  options?: TSchemaOptions,
): TUnsafe<Readonly<Static<TObject<Fields>>>> {
  return Type.Unsafe(Type.Object(fields, options));
}

/** A list whose type is read-only. */
export function listOf<Item extends TSchema>(item: Item, description?: string): TUnsafe<readonly Static<Item>[]> {
  return Type.Unsafe(Type.Array(item, { description }));
}

export function orNull<Schema extends TSchema>(schema: Schema, description?: string): TUnsafe<Static<Schema> | null> {
  return Type.Unsafe(Type.Union([schema, Type.Null()], { description }));
}

export const Id = Type.String({ pattern: `^[A-Za-z0-9_-]{${ID_LENGTH}}$` });
export const Sha256 = Type.String({ pattern: '^[0-9a-f]{64}$' });
export const GameId = Type.String({ pattern: '^[a-z0-9][a-z0-9_-]{0,63}$' });
export const Tick = Type.Integer({ minimum: 0, maximum: LIMITS.ticks });
export const IdParams = Type.Object({ id: Id });

export const ApiError = shape(
  {
    code: Type.String(),
    message: Type.String(),
    nextChunk: Type.Optional(Type.Integer({ description: 'With `chunk_gap`: the number to resend from.' })),
  },
  { description: 'A refusal or a failure.' },
);
export type ApiError = Static<typeof ApiError>;

/** The answers of a route: these, and an error for every other status. */
export function answers<const Answers extends Record<number, unknown>>(
  own: Answers,
): Answers & { default: typeof ApiError } {
  return { ...own, default: ApiError };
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
