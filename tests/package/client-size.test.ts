import { expect, test } from 'vitest';
import { weighClient } from '../support/weigh-client.ts';

const MAX_CLIENT_BYTES = 25_000;

test('retick/client adds at most 25 KB gzipped beyond XState and immer', async () => {
  const sizeBytes = await weighClient("import * as client from 'retick/client'; globalThis.client = client;");
  expect(sizeBytes).toBeGreaterThan(15_000);
  expect(sizeBytes).toBeLessThanOrEqual(MAX_CLIENT_BYTES);
});
