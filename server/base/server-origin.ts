export const ORIGIN_ADVICE = 'Give an address without a path, as in https://replays.example.com.';

/** A server's address, as a browser spells it. Undefined if it has more than that, since pages and API stand at the root. */
export function serverOrigin(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` ? url.origin : undefined;
}
