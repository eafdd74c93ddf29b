import { readPreference, writePreference } from './preferences.ts';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const SECRET_LENGTH = 32;

/** Random base64url characters. Unlike `randomUUID`, this works over plain HTTP. */
export function randomId(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ALPHABET[byte % 64]).join('');
}

/** What makes this browser the owner of its replays. It is made on first use. */
export function ownerSecret(): string {
  const secret = readPreference('secret');
  if (secret) return secret;
  setOwnerSecret(randomId(SECRET_LENGTH));
  return ownerSecret();
}

export function setOwnerSecret(secret: string): void {
  writePreference('secret', secret);
}

export function isSecret(text: string): boolean {
  return text.length === SECRET_LENGTH && /^[\w-]+$/.test(text);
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
