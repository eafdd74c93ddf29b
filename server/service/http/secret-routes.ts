// Safari erases what a page's scripts stored after a week without a visit, but not a cookie that the server set.
// The cookie is only a spare copy. No route takes it as proof, so another site gains nothing by making a browser send it.
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyRequest } from 'fastify';
import { Value } from 'typebox/value';
import { MAX_SECRETS } from '../../protocol/constants.ts';
import { answers } from '../../protocol/schemas.ts';
import { KeptSecrets, Secret, SecretsEdit } from '../../protocol/server.ts';
import type { Routes } from './context.ts';

const PATH = '/api/secrets';
/** The longest that browsers allow. Each visit begins it again. */
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

export const secretRoutes: Routes = async (app) => {
  // A POST even to read, because those are refused from other sites' pages.
  app.post(
    PATH,
    {
      schema: {
        summary: "Keep a spare copy of the browser's secrets in a cookie, and read it back",
        body: SecretsEdit,
        response: answers({ 200: KeptSecrets }),
      },
    },
    async (request, reply) => {
      const { keep, forget } = request.body;
      const cookie = cookieFor(request);
      const held = parseCookie(request.headers.cookie ?? '')[cookie.name]?.split('.') ?? [];
      const secrets = [...new Set([...keep, ...held])]
        .filter((secret) => secret !== forget && Value.Check(Secret, secret))
        .slice(0, MAX_SECRETS);
      const rules = { httpOnly: true, sameSite: 'strict', maxAge: secrets.length > 0 ? COOKIE_SECONDS : 0 } as const;
      reply.header('set-cookie', stringifySetCookie({ ...cookie, ...rules, value: secrets.join('.') }));
      return { secrets };
    },
  );
};

/**
 * A host's ports share their cookies, so the name holds the port. Over HTTPS the prefix stops a neighbouring subdomain
 * from planting a secret. It demands the path `/`.
 */
function cookieFor({ headers, protocol, host }: FastifyRequest): { name: string; path: string; secure: boolean } {
  const page = new URL(headers.origin ?? `${protocol}://${host}`);
  const name = `retick-secrets${page.port}`;
  const secure = page.protocol === 'https:';
  return secure ? { name: `__Host-${name}`, path: '/', secure } : { name, path: PATH, secure };
}
