import { MAX_SECRETS } from '../../server/protocol/constants.ts';
import { newSecret } from '../../server/protocol/ids.ts';
import { readPreference, writePreference } from './preferences.ts';

/** What makes this browser the owner of its replays. It is made on first use. */
export function ownerSecret(): string {
  if (!readPreference('secret')) setSecrets([newSecret()]);
  return storedSecrets()[0]!;
}

/** The owner's secret, then the earlier ones, which keep their replays. Empty before the first use. */
export function storedSecrets(): string[] {
  return ['secret', 'earlier-secrets'].flatMap((name) => readPreference(name)?.split(',') ?? []);
}

export function setSecrets(secrets: readonly string[]): void {
  const [secret, ...earlier] = [...new Set(secrets)].slice(0, MAX_SECRETS);
  writePreference('secret', secret);
  writePreference('earlier-secrets', earlier.join() || undefined);
}

export function operatorToken(): string | undefined {
  return readPreference('token');
}

export function setOperatorToken(token: string | undefined): void {
  writePreference('token', token);
}

/** Lets this browser record on a server that asks for it. It owns nothing. */
export function uploadToken(): string | undefined {
  return readPreference('upload-token');
}

export function setUploadToken(token: string | undefined): void {
  writePreference('upload-token', token);
}
