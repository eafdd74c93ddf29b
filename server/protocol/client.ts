import {
  CHUNK_HEADER,
  CLAIM_HEADER,
  EARLIER_SECRETS_HEADER,
  SECRET_HEADER,
  SITE_PATH,
  UPLOAD_TOKEN_HEADER,
} from './constants.ts';
import type {
  ApiError,
  CartridgeInfo,
  ChunkQuery,
  ChunkReceipt,
  CrashList,
  CrashQuery,
  DailySeed,
  GameInfo,
  ImpactReport,
  InsightsOffer,
  InsightsRoutes,
  KeptSecrets,
  Leaderboard,
  LeaderboardQuery,
  Places,
  Publication,
  RankForecast,
  ReplayEdit,
  ReplayInfo,
  ReplayLink,
  ReplayPage,
  ReplayQuery,
  RunOutline,
  SecretsEdit,
  SentCartridge,
  ServerInfo,
  SqlAnswer,
  SqlQuery,
  UploadQuery,
} from './types.ts';

export interface ClientOptions {
  /** As in `https://example.com`. */
  readonly origin: string;
  /** An owner's secret, or the operator's token. */
  readonly secret?: string | undefined;
  readonly earlierSecrets?: readonly string[] | undefined;
  readonly uploadToken?: string | undefined;
  /** Goes with the one replay that this client uploads or begins, so that `ownerLink` can hand it to the viewer. */
  readonly claim?: string | undefined;
  /**
   * For a server behind a proxy's login: the `Authorization` header that the proxy wants, or `browser` to let the
   * browser add it. The secret then travels in a header of its own.
   */
  readonly proxyLogin?: 'browser' | `Basic ${string}` | undefined;
  /** Cancels this client's requests. */
  readonly signal?: AbortSignal | undefined;
}

interface RequestOptions {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly json?: unknown;
  readonly bytes?: Bytes | Blob;
  /** Undefined and empty values are left out. A list repeats its name. */
  readonly query?: object;
  readonly headers?: Record<string, string>;
}

type Bytes = Uint8Array<ArrayBuffer>;

const UNREACHABLE: ApiError = {
  code: 'unreachable',
  message: 'The server cannot be reached. Check your connection, and that it is still running.',
};

/** The server refused a request or, with status 0, did not answer. The message can be shown to the user. */
export class RequestError extends Error {
  override name = 'RequestError';
  readonly status: number;
  readonly code: string;
  /** The answer as it came. It may lack a code and a message, because a proxy answers in its own way. */
  readonly details: Partial<ApiError>;
  readonly retryAfterSeconds: number | undefined;

  constructor(response: Response | undefined, details: Partial<ApiError>, options?: ErrorOptions) {
    super(details.message ?? `The server answered with error ${response?.status}.`, options);
    this.status = response?.status ?? 0;
    this.code = details.code ?? 'bad_answer';
    this.details = details;
    this.retryAfterSeconds = Number(response?.headers.get('retry-after')) || undefined;
  }
}

/** The API's path for a replay. Add `/file`, `/picture.png` or `/export.html` for those. */
export function replayPath(id: string): string {
  return `/api/replays/${encodeURIComponent(id)}`;
}

/** The last stored keyframe up to a tick, as text for `parseKeyframe`. Empty if there is none, or none can be had. */
export function getKeyframe(client: RecordingClient, id: string, until?: number): Promise<string> {
  return client
    .request(`${replayPath(id)}/keyframe`, { query: { until } })
    .then((response) => response.text())
    .catch(() => '');
}

/** The calls that a page needs to record. A call that is refused throws a `RequestError`. */
export class RecordingClient {
  protected readonly options: ClientOptions;

  constructor(options: ClientOptions) {
    this.options = options;
  }

  getReplay(id: string): Promise<ReplayInfo> {
    return this.json(replayPath(id));
  }

  /** Sends chunks that follow each other in a session. `first` is the number of the first. */
  putChunks(
    id: string,
    first: number,
    chunks: Bytes[],
    opening?: Pick<ChunkQuery, 'parent' | 'public'>,
  ): Promise<ChunkReceipt> {
    const sizes = chunks.length > 1 ? chunks.map(({ length }) => length).join() : undefined;
    const query = { sizes, ...(first === 0 && opening) };
    const headers = this.isOnAnotherSite ? { [CHUNK_HEADER]: String(first) } : undefined;
    const path = `${replayPath(id)}/chunks/${headers ? 'next' : first}`;
    return this.json(path, { method: 'PUT', bytes: new Blob(chunks), query, headers });
  }

  /** For a caller that reads the body itself, such as a download. */
  async request(path: string, options: RequestOptions = {}): Promise<Response> {
    const { method, json, bytes, query = {} } = options;
    const { origin, uploadToken, claim, signal } = this.options;
    const headers = new Headers({ ...this.login(), ...options.headers });
    if (uploadToken) headers.set(UPLOAD_TOKEN_HEADER, uploadToken);
    if (claim) headers.set(CLAIM_HEADER, claim);
    if (json !== undefined) headers.set('content-type', 'application/json');
    if (bytes) headers.set('content-type', 'application/octet-stream');
    const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
    const search = new URLSearchParams(pairs.filter(([, value]) => (value ?? '') !== '')).toString();
    const url = origin + path + (search && `?${search}`);
    const response = await fetch(url, { method, headers, body: bytes ?? JSON.stringify(json), signal }).catch(
      async (error) => {
        const refusal = await this.findSiteRefusal();
        signal?.throwIfAborted();
        throw refusal ?? new RequestError(undefined, UNREACHABLE, { cause: error.cause ?? error });
      },
    );
    if (response.ok) return response;
    throw new RequestError(response, { ...(await response.json().catch(() => null)) });
  }

  /** The headers that say who is asking. */
  protected login(): Record<string, string> {
    const { secret } = this.options;
    return secret ? { authorization: `Bearer ${secret}` } : {};
  }

  private get isOnAnotherSite(): boolean {
    const page = (globalThis as { origin?: string }).origin;
    return page !== undefined && page !== this.options.origin;
  }

  /** To a page, a server that refuses its site looks like one that is down. A plain GET needs no preflight. */
  private async findSiteRefusal(): Promise<RequestError | undefined> {
    const { origin, signal } = this.options;
    if (!this.isOnAnotherSite) return undefined;
    const response = await fetch(origin + SITE_PATH, { signal }).catch(() => undefined);
    const details = (await response?.json().catch(() => undefined)) as ApiError | undefined;
    return response?.status === 403 && details?.code ? new RequestError(response, details) : undefined;
  }

  protected async json<Answer>(path: string, options?: RequestOptions): Promise<Answer> {
    return (await this.request(path, options)).json();
  }
}

/** Calls a Retick server, from a browser or from Node. */
export class ApiClient extends RecordingClient {
  getServerInfo(): Promise<ServerInfo> {
    return this.json('/api/server');
  }

  keepSecrets(edit: SecretsEdit): Promise<KeptSecrets> {
    return this.json('/api/secrets', { method: 'POST', json: edit });
  }

  listGames(): Promise<GameInfo[]> {
    return this.json('/api/games');
  }

  getGame(game: string): Promise<GameInfo> {
    return this.json(`/api/games/${encodeURIComponent(game)}`);
  }

  getLeaderboard(game: string, query: LeaderboardQuery): Promise<Leaderboard> {
    return this.json(`/api/games/${encodeURIComponent(game)}/leaderboard`, { query });
  }

  getDailySeed(game: string): Promise<DailySeed> {
    return this.json(`/api/games/${encodeURIComponent(game)}/daily`);
  }

  getPlaces(id: string): Promise<Places> {
    return this.json(`${replayPath(id)}/places`);
  }

  listCrashes(game: string, query: CrashQuery): Promise<CrashList> {
    return this.json(`/api/games/${encodeURIComponent(game)}/crashes`, { query });
  }

  forecastRank(run: RunOutline): Promise<RankForecast> {
    return this.json('/api/rank-forecast', { method: 'POST', json: run });
  }

  getCartridge(hash: string): Promise<CartridgeInfo> {
    return this.json(`/api/cartridges/${encodeURIComponent(hash)}`);
  }

  publish(cartridge: SentCartridge): Promise<Publication> {
    return this.json('/api/cartridges', { method: 'POST', json: cartridge });
  }

  getImpactReport(id: string): Promise<ImpactReport> {
    return this.json(`/api/impact/${encodeURIComponent(id)}`);
  }

  getInsightsOffer(game: string): Promise<InsightsOffer> {
    return this.json(`/api/games/${encodeURIComponent(game)}/insights`);
  }

  getInsight<Name extends keyof InsightsRoutes>(
    game: string,
    name: Name,
    query: InsightsRoutes[Name]['query'],
  ): Promise<InsightsRoutes[Name]['answer']> {
    return this.json(`/api/games/${encodeURIComponent(game)}/insights/${name}`, { query });
  }

  runSql(query: Omit<SqlQuery, 'format'>): Promise<SqlAnswer> {
    return this.json('/api/query', { method: 'POST', json: query });
  }

  listReplays(query: ReplayQuery): Promise<ReplayPage> {
    return this.json('/api/replays', { query });
  }

  async getReplayFile(id: string): Promise<Bytes> {
    return new Uint8Array(await (await this.request(`${replayPath(id)}/file`)).arrayBuffer());
  }

  /** The chunks that follow a tick, or undefined if there are none yet. */
  async getTail(id: string, after: number): Promise<Bytes | undefined> {
    const response = await this.request(`${replayPath(id)}/tail`, { query: { after } });
    return response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
  }

  findDigest(digest: string): Promise<ReplayLink> {
    return this.json(`/api/digests/${encodeURIComponent(digest)}`);
  }

  uploadReplay(bytes: Bytes | Blob, query?: UploadQuery): Promise<ReplayLink> {
    return this.json('/api/replays', { method: 'POST', bytes, query });
  }

  editReplay(id: string, edit: ReplayEdit): Promise<ReplayInfo> {
    return this.json(replayPath(id), { method: 'PATCH', json: edit });
  }

  /** Makes this client's secret the owner of a run that another site recorded. */
  claimReplay(id: string, claim: string): Promise<ReplayInfo> {
    return this.json(`${replayPath(id)}/owner`, { method: 'PUT', json: { claim } });
  }

  async deleteReplay(id: string): Promise<void> {
    await this.request(replayPath(id), { method: 'DELETE' });
  }

  protected override login(): Record<string, string> {
    const { secret, earlierSecrets, proxyLogin } = this.options;
    const headers = proxyLogin ? {} : super.login();
    if (proxyLogin && proxyLogin !== 'browser') headers.authorization = proxyLogin;
    if (proxyLogin && secret) headers[SECRET_HEADER] = secret;
    if (earlierSecrets?.length) headers[EARLIER_SECRETS_HEADER] = earlierSecrets.join();
    return headers;
  }
}
