import { strFromU8 } from 'fflate';
import { LIMITS } from '../base/limits.ts';
import { closedObject, findMismatch, integer, type JsonSchema } from '../base/schema.ts';
import { parseJson } from './parse-json.ts';
import { MAX_CRASH_TEXT_LENGTH, type ViewCrash } from './types.ts';

const TEXT = { type: 'string', maxLength: MAX_CRASH_TEXT_LENGTH };

export const VIEW_CRASH_SCHEMA: JsonSchema = closedObject(
  { tick: integer(0, LIMITS.ticks), message: TEXT, stack: TEXT, view: integer(0, 4_294_967_295) },
  ['tick', 'message', 'stack'],
);

/** Undefined if it cannot be understood. The chunk is optional, so that never costs the run. */
export function readViewCrash(payload: Uint8Array): ViewCrash | undefined {
  if (payload.length > LIMITS.sectionBytes) return undefined;
  try {
    const crash = parseJson(strFromU8(payload));
    return findMismatch(VIEW_CRASH_SCHEMA, crash, '') ? undefined : (crash as ViewCrash);
  } catch {
    return undefined;
  }
}
