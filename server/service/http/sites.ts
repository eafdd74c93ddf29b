// What another site's page may do here: record and play online, if the operator allows that site, and nothing else.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { quote } from '../../../engine/base/index.ts';
import {
  CHUNK_HEADER,
  CLAIM_HEADER,
  EARLIER_SECRETS_HEADER,
  SECRET_HEADER,
  SITE_PATH,
  SITE_REFUSED,
  UPLOAD_TOKEN_HEADER,
} from '../../protocol/constants.ts';
import { answers } from '../../protocol/schemas.ts';
import { Health } from '../../protocol/server.ts';
import { Refusal } from '../replays/refusal.ts';

export interface SiteOptions {
  /** The origin that players reach the server at. */
  readonly publicUrl?: string | undefined;
  /** The origins whose pages may record, as a browser spells them, or `*` for all. */
  readonly allowOrigin?: readonly string[] | undefined;
}

/** All that an allowed site may call, with the method. A route that reads must show a site only its own runs. */
const RECORDING_ROUTES: Readonly<Record<string, string>> = {
  '/api/server': 'GET',
  '/api/rank-forecast': 'POST',
  '/api/replays': 'POST',
  '/api/replays/:id': 'GET',
  '/api/replays/:id/keyframe': 'GET',
  '/api/replays/:id/chunks/:number': 'PUT',
  '/api/rooms': 'POST',
  '/api/rooms/:id': 'GET',
};

const REQUEST_HEADERS = [
  'authorization',
  'content-type',
  SECRET_HEADER,
  EARLIER_SECRETS_HEADER,
  UPLOAD_TOKEN_HEADER,
  CLAIM_HEADER,
  CHUNK_HEADER,
];
/** The longest that any browser keeps a preflight's answer. */
const PREFLIGHT_SECONDS = 86_400;
/** Anyone can make up origins, so the log names only the first ones. */
const MAX_LOGGED_SITES = 100;

export class Sites {
  private readonly options: SiteOptions;
  private readonly logged = new Set<string>();

  constructor(options: SiteOptions) {
    this.options = options;
  }

  /** Lets an allowed site's page read the answer to a recording request, whatever it is. Gives that site. */
  admit(request: FastifyRequest, reply: FastifyReply): string | undefined {
    if (request.routeOptions.url === SITE_PATH) reply.header('access-control-allow-origin', '*');
    const site = this.siteOf(request);
    if (site === undefined || !isRecording(request) || !this.allows(site)) return undefined;
    reply.headers({
      'access-control-allow-origin': site,
      'access-control-expose-headers': 'retry-after, location',
      vary: 'origin',
    });
    return site;
  }

  /** For a request that was not admitted. A browser lets another site send a GET, but not read the answer. */
  refuseChange(request: FastifyRequest): void {
    const { method, routeOptions } = request;
    if (method === 'GET' || method === 'HEAD') return;
    // Any other preflight is for its own route to answer.
    if (method === 'OPTIONS' && !RECORDING_ROUTES[routeOptions.url ?? '']) return;
    const site = this.siteOf(request);
    if (site === undefined && !isFromAnotherSite(request)) return;
    if (site !== undefined && isRecording(request)) throw this.refusalOf(site, request);
    const message = "Another site's page cannot change anything here. Behind a proxy, set --public-url.";
    throw new Refusal(403, SITE_REFUSED, message);
  }

  /** For what a browser lets any page open, such as a WebSocket. */
  needAllowed(request: FastifyRequest): void {
    const site = this.siteOf(request);
    if (site !== undefined && !this.allows(site)) throw this.refusalOf(site, request);
  }

  /** The same, for what no other site may have. */
  needOwn(request: FastifyRequest): void {
    if (this.siteOf(request) !== undefined)
      throw new Refusal(403, SITE_REFUSED, "Another site's page cannot open this. Behind a proxy, set --public-url.");
  }

  addRoutes(app: FastifyInstance): void {
    for (const [url, method] of Object.entries(RECORDING_ROUTES)) {
      app.options(url, { helmet: false, config: { rateLimit: false }, schema: { hide: true } }, (_, reply) =>
        reply
          .code(204)
          .headers({
            'access-control-allow-methods': method,
            'access-control-allow-headers': REQUEST_HEADERS.join(', '),
            'access-control-max-age': PREFLIGHT_SECONDS,
            // Chromium asks for this when a public page calls a server on the player's own network.
            'access-control-allow-private-network': 'true',
          })
          .send(),
      );
    }
    const schema = { summary: "Whether the calling page's site may record", response: answers({ 200: Health }) };
    app.get(SITE_PATH, { schema }, async (request) => {
      this.needAllowed(request);
      return { ok: true };
    });
  }

  /** Undefined for this server's own pages, and for a program. */
  private siteOf({ headers: { origin, host } }: FastifyRequest): string | undefined {
    const { publicUrl } = this.options;
    const own = [publicUrl && new URL(publicUrl).origin, `http://${host}`, `https://${host}`];
    return own.includes(origin) ? undefined : origin;
  }

  private allows(site: string): boolean {
    return this.options.allowOrigin?.some((allowed) => allowed === site || allowed === '*') ?? false;
  }

  private refusalOf(site: string, { log }: FastifyRequest): Refusal {
    const message = describeRefusal(site);
    if (!this.logged.has(site) && this.logged.size < MAX_LOGGED_SITES) {
      this.logged.add(site);
      log.warn(message);
    }
    return new Refusal(403, SITE_REFUSED, message);
  }
}

export function isFromAnotherSite({ headers }: FastifyRequest): boolean {
  return headers['sec-fetch-site'] === 'cross-site' || headers['sec-fetch-site'] === 'same-site';
}

function isRecording({ method, headers, routeOptions }: FastifyRequest): boolean {
  const open = RECORDING_ROUTES[routeOptions.url ?? ''];
  return open !== undefined && open === (method === 'OPTIONS' ? headers['access-control-request-method'] : method);
}

function describeRefusal(site: string): string {
  // The operator may paste the cure into a shell, so it repeats only what is plainly an origin.
  if (/^[a-z][a-z\d+.-]*:\/\/[\w.:[\]-]{1,260}$/.test(site))
    return `Pages of ${site} may not record on this server. Its operator can allow them with: retick serve --allow-origin ${site}. If that is this server's own address, set --public-url.`;
  return `A page whose origin is ${quote(site)}, such as a file or a sandboxed frame, may not record on this server. Put it on a site, and name that with: retick serve --allow-origin. Or allow every page with --allow-origin '*'.`;
}
