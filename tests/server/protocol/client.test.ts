import { afterEach, expect, test, vi } from 'vitest';
import { ApiClient } from '../../../server/protocol/client.ts';

const origin = 'http://127.0.0.1:1';

function answerWith(answer: () => Response) {
  const requests: Request[] = [];
  vi.stubGlobal('fetch', async (url: string, options: RequestInit) => {
    requests.push(new Request(url, options));
    return answer();
  });
  return requests;
}

afterEach(() => vi.unstubAllGlobals());

test('a client sends only the credentials that it was given, to its own origin', async () => {
  const requests = answerWith(() => Response.json({}));
  await new ApiClient({ origin, secret: 'mine', uploadToken: 'permit' }).uploadReplay(new Uint8Array(1), {
    title: 'a&b',
  });
  await new ApiClient({ origin }).listReplays({ scope: 'public', game: '', cursor: undefined });
  expect(
    requests.map(({ url, headers }) => [url, headers.get('authorization'), headers.get('retick-upload-token')]),
  ).toEqual([
    [`${origin}/api/replays?title=a%26b`, 'Bearer mine', 'permit'],
    [`${origin}/api/replays?scope=public`, null, null],
  ]);
});

test("a refusal, a proxy's page and a lost connection each become a RequestError", async () => {
  const client = new ApiClient({ origin });
  answerWith(() => Response.json({ code: 'slow', message: 'Wait.' }, { status: 429, headers: { 'retry-after': '7' } }));
  await expect(client.listGames()).rejects.toMatchObject({
    status: 429,
    code: 'slow',
    message: 'Wait.',
    retryAfterSeconds: 7,
  });
  answerWith(() => new Response('<h1>Bad gateway</h1>', { status: 502 }));
  await expect(client.listGames()).rejects.toMatchObject({
    code: 'bad_answer',
    message: 'The server answered with error 502.',
  });
  answerWith(() => {
    throw new TypeError('fetch failed');
  });
  await expect(client.listGames()).rejects.toMatchObject({ status: 0, code: 'unreachable' });
});
