import { newSecret } from '../../server/protocol/ids.ts';
import { readPreference, writePreference } from './preferences.ts';

/** What makes this browser the owner of its runs of one game on an author's site. It is made on first use. */
export function siteSecret(game: string): string {
  const name = `secret.${game}`;
  const secret = readPreference(name) ?? newSecret();
  writePreference(name, secret);
  return secret;
}
