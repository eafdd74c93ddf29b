import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import {
  EARLIER_SECRETS_HEADER,
  MAX_SECRETS,
  MIN_SECRET_LENGTH,
  SECRET_HEADER,
  UPLOAD_TOKEN_HEADER,
} from '../../protocol/constants.ts';
import type { Caller } from '../replays/caller.ts';
import { Refusal } from '../replays/refusal.ts';

export interface AccessOptions {
  /** The origin that players reach the server at. */
  readonly publicUrl?: string | undefined;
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

const LOOPBACK_NAME = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const LOOPBACK_ADDRESS = /^((::ffff:)?127\.|::1$)/;
/** Names that nobody on the internet can point at this machine. */
const LOCAL_NAME = /^[^.]+$|\.(localhost|local|internal|home\.arpa)$/;
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|.*-(client|connecting)-ip)$/;

/** Turns away other sites' pages, and works out who is asking. */
export function guardAccess(app: FastifyInstance, options: AccessOptions): void {
  const publicUrl = options.publicUrl === undefined ? undefined : new URL(options.publicUrl);
  const token = options.token === undefined ? undefined : hashOf(options.token);
  const isPrivate = !publicUrl && !token && !options.uploadToken && !options.trustProxy && !options.database;
  app.decorateRequest('caller');
  app.addHook('onRequest', async (request) => {
    if (request.routeOptions.url !== '/healthz') refuseForeignHost(request, publicUrl);
    if (!['GET', 'HEAD', 'OPTIONS'].includes(request.method)) refuseForeignPage(request, publicUrl);
    const secrets = secretsOf(request);
    const [secret] = secrets;
    const owners = secrets.map((hash) => hash.toString('hex'));
    const isOperator = secret !== undefined && token !== undefined && timingSafeEqual(secret, token);
    request.caller = {
      owner: owners[0] ?? null,
      owners,
      isOperator,
      seesAll: isOperator || (isPrivate && isAtThisMachine(request)),
    };
  });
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

export function mayUpload({ caller, headers }: FastifyRequest, { uploadToken }: AccessOptions): boolean {
  if (uploadToken === undefined || caller.isOperator) return true;
  return timingSafeEqual(hashOf(String(headers[UPLOAD_TOKEN_HEADER] ?? '')), hashOf(uploadToken));
}

export function needUploader(request: FastifyRequest, options: AccessOptions): void {
  if (mayUpload(request, options)) return;
  const message = request.headers[UPLOAD_TOKEN_HEADER]
    ? "That is not this server's upload token."
    : 'This server takes recordings only with its upload token.';
  // A browser takes any 401 to mean that its login at the proxy was wrong, and asks for the password again.
  throw new Refusal(SECRET_HEADER in request.headers ? 403 : 401, 'token_needed', message);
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
  throw new Refusal(401, 'bad_secret', `A secret or token has ${MIN_SECRET_LENGTH} characters or more.`);
}

function hostnameOf({ headers }: FastifyRequest): string {
  const url = `http://${headers.host}`;
  return /^[\w.:[\]-]+$/.test(headers.host ?? '') && URL.canParse(url) ? new URL(url).hostname : '';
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

function refuseForeignPage({ headers }: FastifyRequest, publicUrl: URL | undefined): void {
  const { origin, host } = headers;
  const isOwn = origin === undefined || [publicUrl?.origin, `http://${host}`, `https://${host}`].includes(origin);
  if (isOwn && !isFromAnotherSite(headers)) return;
  throw new Refusal(
    403,
    'cross_site',
    "Another site's page cannot change anything here. Behind a proxy, set --public-url.",
  );
}

function isFromAnotherSite(headers: FastifyRequest['headers']): boolean {
  return headers['sec-fetch-site'] === 'cross-site' || headers['sec-fetch-site'] === 'same-site';
}

/** A proxy connects from loopback too. It shows itself by its headers, or, as nginx does unless told, by HTTP/1.0. */
function isAtThisMachine(request: FastifyRequest): boolean {
  const { headers, socket, raw } = request;
  return (
    LOOPBACK_ADDRESS.test(socket.remoteAddress ?? '') &&
    LOOPBACK_NAME.test(hostnameOf(request)) &&
    raw.httpVersion !== '1.0' &&
    !isFromAnotherSite(headers) &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}
