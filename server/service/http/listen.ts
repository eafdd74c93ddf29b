import type { AddressInfo } from 'node:net';
import Fastify, { type FastifyInstance, LogController } from 'fastify';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { listeningUrl } from '../../base/listening.ts';
import { startWebhook } from '../crashes/webhook.ts';
import type { Service } from '../replays/context.ts';
import { openService, type ServiceOptions } from '../startup/service.ts';
import { retickApp } from './app.ts';
import type { ApiOptions } from './context.ts';
import { sendError } from './errors.ts';
import { UpgradableRequest } from './sockets.ts';

export interface ServerOptions extends ServiceOptions, ApiOptions {
  readonly host: string;
  readonly port: number;
  /** Each new crash group is posted to this address. */
  readonly webhook?: string | undefined;
}

export interface Server {
  /** The address to open on this machine. */
  readonly url: string;
  readonly app: FastifyInstance;
  readonly service: Service;
  /** Answers the requests in hand, then lets go of the port and the store. */
  close(): Promise<void>;
}

const DRAIN_MILLISECONDS = 10_000;

export async function listen(options: ServerOptions): Promise<Server> {
  const { host, port } = options;
  const service = await openService(options);
  let app: FastifyInstance | undefined;
  let stopWebhook: (() => Promise<void>) | undefined;
  const close = async (): Promise<void> => {
    // A connection that was busy when closing began would otherwise stay until its keep-alive ran out.
    const closeIdle = setInterval(() => app?.server.closeIdleConnections(), 50);
    const closeAll = setTimeout(() => app?.server.closeAllConnections(), DRAIN_MILLISECONDS);
    await Promise.all([app?.close(), stopWebhook?.()]);
    clearInterval(closeIdle);
    clearTimeout(closeAll);
    await service.close();
  };
  try {
    app = Fastify({
      loggerInstance: service.log,
      logController: new LogController({ disableRequestLogging: true }),
      trustProxy: options.trustProxy ?? false,
      http: { IncomingMessage: UpgradableRequest },
      bodyLimit: 16 * 1024,
      requestTimeout: 120_000,
      return503OnClosing: false,
      frameworkErrors: sendError,
      ajv: { customOptions: { removeAdditional: false } },
    });
    await app.register(retickApp, { service, options });
    await app.listen({ host, port, backlog: 4096 }).catch((error) => {
      const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port N' : messageOf(error);
      throw new RetickError('bad_usage', `Cannot listen on port ${port} of ${host}: ${cause}.`);
    });
  } catch (error) {
    await close();
    throw error;
  }
  const url = listeningUrl(host, (app.server.address() as AddressInfo).port);
  if (options.webhook)
    stopWebhook = await startWebhook(service, { url: options.webhook, origin: options.publicUrl ?? url });
  return { url, app, service, close };
}
