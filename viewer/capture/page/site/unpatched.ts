// The outbox and the upload run in the game's page, but outside its log. So they use these, kept before the patching.

const { json } = Response.prototype;
const send = fetch.bind(window);
const databases = allowed(() => indexedDB);

export const unpatched = {
  Date,
  now: Date.now,
  random: Math.random,
  setTimeout: setTimeout.bind(window),
  timeout: AbortSignal.timeout.bind(AbortSignal),
  crypto: { getRandomValues: crypto.getRandomValues.bind(crypto) },
  indexedDB: { open: databases?.open.bind(databases) },
  localStorage: allowed(() => localStorage),
  fetch: async (url: string, options?: RequestInit): Promise<Response> =>
    Object.assign(await send(url, options), { json }),
};

/** A browser may refuse storage, as in another site's frame. */
export function allowed<Value>(get: () => Value): Value | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}
