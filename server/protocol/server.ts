import { type Static, Type } from 'typebox';
import { orNull, shape } from './schemas.ts';

export const Health = shape({ ok: Type.Boolean() });

export const ServerInfo = shape({
  publicUrl: orNull(Type.String(), 'The address to put in shared links, if the operator gave one.'),
  seesAll: Type.Boolean({ description: 'Whether this caller may list every replay.' }),
  uploadsNeedToken: Type.Boolean(),
  mayUpload: Type.Boolean({ description: 'Whether this caller may record and upload.' }),
});
export type ServerInfo = Static<typeof ServerInfo>;
