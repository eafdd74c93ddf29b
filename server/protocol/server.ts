import { type Static, Type } from 'typebox';
import { MAX_SECRETS, MIN_SECRET_LENGTH } from './constants.ts';
import { listOf, orNull, shape } from './schemas.ts';

export const Health = shape({ ok: Type.Boolean() });

export const ServerInfo = shape({
  publicUrl: orNull(Type.String(), 'The address to put in shared links, if the operator gave one.'),
  seesAll: Type.Boolean({ description: 'Whether this caller may list every replay.' }),
  uploadsNeedToken: Type.Boolean(),
  mayUpload: Type.Boolean({ description: 'Whether this caller may record and upload.' }),
});
export type ServerInfo = Static<typeof ServerInfo>;

export const Secret = Type.String({ pattern: `^[A-Za-z0-9_-]{${MIN_SECRET_LENGTH},64}$` });

export const SecretsEdit = shape({
  keep: Type.Array(Secret, { maxItems: MAX_SECRETS, description: 'These go before those that the cookie holds.' }),
  forget: Type.Optional(Secret),
});
export type SecretsEdit = Static<typeof SecretsEdit>;

export const KeptSecrets = shape({ secrets: listOf(Type.String(), 'All that the cookie holds now.') });
export type KeptSecrets = Static<typeof KeptSecrets>;
