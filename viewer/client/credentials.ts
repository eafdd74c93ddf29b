import { newSecret } from '../../server/protocol/ids.ts';
import { readPreference, writePreference } from './preferences.ts';

/** What makes this browser the owner of its replays. It is made on first use. */
export function ownerSecret(): string {
  const secret = readPreference('secret');
  if (secret) return secret;
  setOwnerSecret(newSecret());
  return ownerSecret();
}

export function setOwnerSecret(secret: string): void {
  writePreference('secret', secret);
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
