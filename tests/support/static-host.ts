import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { onTestFinished } from 'vitest';

/** Serves a folder as it is, for one test. Its name is not the one that a test's Retick server has. */
export async function hostFolder(root: string): Promise<string> {
  const host = Fastify({ forceCloseConnections: true }).register(fastifyStatic, { root });
  onTestFinished(() => host.close());
  return (await host.listen({ host: '127.0.0.1', port: 0 })).replace('127.0.0.1', 'localhost');
}
