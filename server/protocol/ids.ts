import { ID_LENGTH, SECRET_LENGTH } from './constants.ts';

const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** An id for a replay or a report. It cannot be guessed, which is what keeps an unlisted link private. */
export function newId(): string {
  return randomText(ID_LENGTH);
}

/** A secret that makes its holder the owner of the replays sent with it. */
export function newSecret(): string {
  return randomText(SECRET_LENGTH);
}

/** Whether `newSecret` could have made this. */
export function isSecret(text: string): boolean {
  return text.length === SECRET_LENGTH && /^[\w-]+$/.test(text);
}

/** Not `randomUUID`, which a page served over plain HTTP does not have. */
function randomText(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => BASE64URL[byte % 64]).join('');
}
