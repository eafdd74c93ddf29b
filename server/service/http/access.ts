import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import {
  CLAIM_HEADER,
  EARLIER_SECRETS_HEADER,
  MAX_SECRETS,
  MIN_SECRET_LENGTH,
  SECRET_HEADER,
  UPLOAD_TOKEN_HEADER,
} from '../../protocol/constants.ts';
import { type Caller, hashOfSecret } from '../replays/caller.ts';
import { Refusal } from '../replays/refusal.ts';
import { isFromAnotherSite, type SiteOptions, Sites } from './sites.ts';

export interface AccessOptions extends SiteOptions {
  /** The operator's token. */
  readonly token?: string | undefined;
  /** If set, only the operator and those who hold this may record and upload. It permits nothing else. */
  readonly uploadToken?: string | undefined;
  /** The addresses of reverse proxies, whose X-Forwarded-For is believed. */
  readonly trustProxy?: string | undefined;
  readonly database?: string | undefined;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
}

const SITE_TOKEN_CURE =
  "Give this site the server's --upload-token: as uploadToken in play(), or with retick build --upload-token.";
const LOOPBACK_NAME = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const LOOPBACK_ADDRESS = /^((::ffff:)?127\.|::1$)/;
/** Names that nobody on the internet can point at this machine. */
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|internal|home\.arpa)$/;
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|.*-(client|connecting)-ip)$/;

const hostnames = new LRUCache<string, string>({
  max: 100,
  memoMethod: (host) =>
    /^[\w.:[\]-]+$/.test(host) && URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : '',
});

/** Keeps other sites' pages to what they are allowed, and works out who is asking. */
export function guardAccess(app: FastifyInstance, options: AccessOptions): Sites {
  const publicUrl = options.publicUrl === undefined ? undefined : new URL(options.publicUrl);
  const token = options.token === undefined ? undefined : hashOf(options.token);
  const isPrivate = !publicUrl && !token && !options.uploadToken && !options.trustProxy && !options.database;
  app.decorateRequest('caller');
  const sites = new Sites(options);
  app.addHook('onRequest', async (request, reply) => {
    const site = sites.admit(request, reply);
    if (request.routeOptions.url !== '/healthz') refuseForeignHost(request, publicUrl);
    if (site === undefined) sites.refuseChange(request);
    const secrets = secretsOf(request);
    const [secret] = secrets;
    const owners = secrets.map((hash) => hash.toString('hex'));
    const isOperator = secret !== undefined && token !== undefined && timingSafeEqual(secret, token);
    if (site !== undefined && token !== undefined && secrets.some((held) => timingSafeEqual(held, token)))
      throw new Refusal(
        403,
        'token_in_page',
        "Another site's page may not use the operator's token. Take it out of the page.",
      );
    const claim = request.headers[CLAIM_HEADER]?.toString();
    request.caller = {
      owner: owners[0] ?? null,
      owners,
      isOperator,
      seesAll: isOperator || (isPrivate && site === undefined && isAtThisMachine(request)),
      site,
      claim: claim ? hashOfSecret(claim) : undefined,
    };
  });
  return sites;
}

export function needOwner({ owners }: Caller): readonly string[] {
  if (owners.length > 0) return owners;
  throw new Refusal(
    401,
    'secret_needed',
    `This needs the owner's secret, of ${MIN_SECRET_LENGTH} characters or more, as "Authorization: Bearer SECRET".`,
  );
}

export function needSeesAll({ seesAll }: Caller): void {
  if (!seesAll) throw new Refusal(403, 'operator_only', "This needs the operator's token.");
}

export function needPublisher({ isOperator, owner }: Caller, { token }: AccessOptions): void {
  if (isOperator) return;
  const cure = 'Set RETICK_TOKEN to the token that the server was started with.';
  if (token === undefined)
    throw new Refusal(
      403,
      'operator_only',
      "This server has no operator's token, so nobody can publish to it. Start it with RETICK_TOKEN set.",
    );
  if (owner === null) throw new Refusal(401, 'operator_only', `Publishing needs the operator's token. ${cure}`);
  throw new Refusal(403, 'operator_only', `That is not this server's operator's token. ${cure}`);
}

export function mayUpload({ caller, headers }: FastifyRequest, { uploadToken }: AccessOptions): boolean {
  if (uploadToken === undefined || caller.isOperator) return true;
  return timingSafeEqual(hashOf(String(headers[UPLOAD_TOKEN_HEADER] ?? '')), hashOf(uploadToken));
}

export function needUploader(request: FastifyRequest, options: AccessOptions): void {
  if (mayUpload(request, options)) return;
  const message = request.headers[UPLOAD_TOKEN_HEADER]
    ? "That is not this server's upload token."
    : 'This server takes recordings only with its upload token.';
  const cure = request.caller.site === undefined ? '' : ` ${SITE_TOKEN_CURE}`;
  // A browser takes any 401 to mean that its login at the proxy was wrong, and asks for the password again.
  throw new Refusal(SECRET_HEADER in request.headers ? 403 : 401, 'token_needed', message + cure);
}

/** Where links point: the operator's public address, else the one that this request came to. */
export function originOf(request: FastifyRequest, { publicUrl }: AccessOptions): string {
  return publicUrl ?? `${request.protocol}://${request.host}`;
}

function hashOf(secret: string): Buffer {
  return createHash('sha256').update(secret).digest();
}

/** Their hashes, the present secret's first. Another scheme than Bearer, such as a proxy's Basic, is not ours to judge. */
function secretsOf({ headers }: FastifyRequest): Buffer[] {
  const secret = headers[SECRET_HEADER]?.toString() ?? /^Bearer +(.*)$/i.exec(headers.authorization ?? '')?.[1];
  if (secret === undefined) return [];
  const earlier = headers[EARLIER_SECRETS_HEADER]?.toString().split(',') ?? [];
  const secrets = [secret, ...earlier.map((text) => text.trim())];
  if (secrets.length > MAX_SECRETS) throw new Refusal(401, 'bad_secret', `Send at most ${MAX_SECRETS} secrets.`);
  if (secrets.every(({ length }) => length >= MIN_SECRET_LENGTH)) return secrets.map(hashOf);
  throw new Refusal(
    401,
    'bad_secret',
    `A secret or token has ${MIN_SECRET_LENGTH} characters or more. The operator's token is the server's RETICK_TOKEN.`,
  );
}

function hostnameOf({ headers }: FastifyRequest): string {
  return hostnames.memo(headers.host ?? '');
}

/** A page that points its own name at this address (DNS rebinding) still sends that name. */
function refuseForeignHost(request: FastifyRequest, publicUrl: URL | undefined): void {
  const name = hostnameOf(request);
  if (name === publicUrl?.hostname || isIP(name) || name.startsWith('[') || LOCAL_NAME.test(name)) return;
  throw new Refusal(
    403,
    'unknown_host',
    'This server does not answer to that name. Its operator can add it with --public-url.',
  );
}

/** A proxy connects from loopback too. It shows itself by its headers, or, as nginx does unless told, by HTTP/1.0. */
function isAtThisMachine(request: FastifyRequest): boolean {
  const { headers, socket, raw } = request;
  return (
    LOOPBACK_ADDRESS.test(socket.remoteAddress ?? '') &&
    LOOPBACK_NAME.test(hostnameOf(request)) &&
    raw.httpVersion !== '1.0' &&
    !isFromAnotherSite(request) &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}
