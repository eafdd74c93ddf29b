import type { ApiError } from '../../server/protocol/types.ts';
import { operatorToken, ownerSecret, uploadToken } from './credentials.ts';

/** A refusal by the server, or with status 0 and code `unreachable`, no answer. Its message is fit to show. */
export class RequestError extends Error {
  override name = 'RequestError';
  readonly status: number;
  readonly code: string;
  /** The whole answer, which may say more. */
  readonly details: Readonly<Record<string, unknown>>;

  constructor(status: number, answer: ApiError) {
    super(answer.message);
    this.status = status;
    this.code = answer.code;
    this.details = { ...answer };
  }
}

export interface RequestOptions {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  readonly json?: unknown;
  readonly bytes?: Uint8Array<ArrayBuffer> | Blob;
  /** Undefined and empty values are left out. */
  readonly query?: object;
  readonly signal?: AbortSignal;
  /** Sent in place of this browser's token or secret. */
  readonly secret?: string;
  /** Sent in place of this browser's upload token. */
  readonly uploadToken?: string;
}

/** Calls the API as this browser's owner. Throws a `RequestError` unless the answer is a success. */
export async function request(path: string, options: RequestOptions = {}): Promise<Response> {
  const { method, json, bytes, query = {}, signal, secret = operatorToken() ?? ownerSecret() } = options;
  const headers = new Headers({ authorization: `Bearer ${secret}` });
  const permit = options.uploadToken ?? uploadToken();
  if (permit) headers.set('retick-upload-token', permit);
  if (json !== undefined) headers.set('content-type', 'application/json');
  if (bytes) headers.set('content-type', 'application/octet-stream');
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? '') !== '')).toString();
  const body = bytes ?? JSON.stringify(json);
  const response = await fetch(search ? `${path}?${search}` : path, { method, headers, body, signal }).catch(() => {
    signal?.throwIfAborted();
    const message = 'The server cannot be reached. Check your connection, and that it is still running.';
    throw new RequestError(0, { code: 'unreachable', message });
  });
  if (response.ok) return response;
  const answer: Partial<ApiError> | null = await response.json().catch(() => null);
  // A proxy in front of the server answers in its own way.
  const fallback = { code: 'bad_answer', message: `The server answered with error ${response.status}.` };
  throw new RequestError(response.status, { ...fallback, ...answer });
}

export async function requestJson<Answer>(path: string, options?: RequestOptions): Promise<Answer> {
  return (await request(path, options)).json();
}
