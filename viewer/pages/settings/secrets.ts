import { MAX_SECRETS, SECRET_LENGTH } from '../../../server/protocol/constants.ts';
import { isSecret } from '../../../server/protocol/ids.ts';
import { api, syncSecrets } from '../../client/api.ts';
import { setSecrets, storedSecrets } from '../../client/credentials.ts';

/**
 * Makes another browser's secret this one's too, and keeps the present one for its replays. Any text of the right
 * length would pass for a new owner's secret, so only one that owns a replay is taken.
 */
export async function adoptSecret(secret: string): Promise<void> {
  const present = storedSecrets();
  if (!isSecret(secret))
    throw new Error(`That is not a whole secret. One has ${SECRET_LENGTH} letters, digits, - and _.`);
  if (secret === present[0]) throw new Error("That is this browser's secret already.");
  if (!present.includes(secret)) {
    if (present.length >= MAX_SECRETS)
      throw new Error(`A browser keeps at most ${MAX_SECRETS} secrets. Forget one first.`);
    const { replays } = await api({ secret, earlierSecrets: [] }).listReplays({ scope: 'mine', limit: 1 });
    if (replays.length === 0)
      throw new Error(
        'No replay on this server belongs to that secret, so nothing was changed. Check it for a typing mistake.',
      );
  }
  setSecrets([secret, ...storedSecrets()]);
  // If this fails, the next visit brings the cookie up to date.
  await syncSecrets().catch(() => {});
}
