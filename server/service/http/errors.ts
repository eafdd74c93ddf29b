import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal, refusalFor } from '../replays/refusal.ts';

/** Every failure leaves as `{ code, message }`. */
export function sendError(error: Error, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const { status, code, message, details } = refusalOf(error, request);
  if (status >= 500) request.log.error({ err: error, route: request.routeOptions.url }, 'request failed');
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  return reply
    .code(status)
    .header('cache-control', 'no-store')
    .type('application/json')
    .send({ code, message, ...details });
}

function refusalOf(error: Error, request: FastifyRequest): Refusal {
  const { statusCode = 500, validationContext, message } = error as FastifyError;
  if (validationContext === 'params' && request.method === 'GET') {
    return new Refusal(404, 'not_found', 'There is nothing at this link. It may be mistyped, or cut short.');
  }
  if (statusCode === 413) {
    return new Refusal(
      413,
      'too_large',
      `This request is larger than the limit of ${request.routeOptions.bodyLimit} bytes.`,
    );
  }
  if (statusCode < 500) return new Refusal(statusCode, statusCode === 404 ? 'not_found' : 'bad_request', message);
  return refusalFor(error);
}
