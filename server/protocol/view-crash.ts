// The viewer loads this file, so it holds no schemas.
import { abridge } from '../../engine/base/index.ts';
import type { ReplayInfo } from './types.ts';

const MAX_QUOTE_LENGTH = 500;

/** The message is the file's own word, so it stands in quotes. */
export function describeViewCrash({ tick, message, place }: NonNullable<ReplayInfo['viewCrash']>): string {
  return `The view crashed at tick ${tick}${place ? ` in ${place}` : ''}: ${abridge(message, MAX_QUOTE_LENGTH)}.`;
}
