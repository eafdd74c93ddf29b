import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { answers, media } from '../../protocol/schemas.ts';
import type { Service } from '../replays/context.ts';
import { needSeesAll } from './access.ts';

/** Logs and measures each request by its route. The address itself is never kept, because a link is a key. */
export function observe(app: FastifyInstance, { store }: Service): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const requests = new Histogram({
    name: 'retick_request_seconds',
    help: 'Time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [registry],
  });
  new Gauge({
    name: 'retick_replays',
    help: 'Replays that are being recorded, or wait for verification.',
    labelNames: ['status'],
    registers: [registry],
    async collect() {
      for (const status of ['recording', 'pending'] as const) this.set({ status }, await store.replays.count(status));
    },
  });
  app.addHook('onResponse', async (request, { statusCode: status, elapsedTime }) => {
    const labels = { method: request.method, route: request.routeOptions.url ?? 'unknown', status };
    requests.observe(labels, elapsedTime / 1000);
    const level = status >= 400 ? 'info' : 'debug';
    request.log[level]({ ...labels, address: request.ip, milliseconds: Math.round(elapsedTime) }, 'request');
  });
  app.get(
    '/metrics',
    {
      schema: {
        summary: 'Prometheus metrics, for the operator',
        response: answers({ 200: media('text/plain', 'The metrics.') }),
      },
    },
    async ({ caller }, reply) => {
      needSeesAll(caller);
      return reply.type(registry.contentType).send(await registry.metrics());
    },
  );
  return registry;
}
