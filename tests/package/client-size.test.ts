import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { weighClient } from '../support/weigh-client.ts';

const MAX_CLIENT_BYTES = 25_000;
const PAGE = "import * as client from 'retick/client'; globalThis.client = client;";

test('retick/client adds at most 25 KB gzipped beyond XState and immer', async () => {
  const sizeBytes = await weighClient(PAGE);
  expect(sizeBytes).toBeGreaterThan(15_000);
  expect(sizeBytes).toBeLessThanOrEqual(MAX_CLIENT_BYTES);
});

test("it is within that with esbuild's minifier too", () => {
  const { outputFiles } = buildSync({
    stdin: { contents: PAGE, resolveDir: PACKAGE_ROOT },
    // The checkout's own `paths` would lead to the source, and not to what is shipped.
    tsconfigRaw: {},
    bundle: true,
    format: 'esm',
    external: ['xstate', 'immer'],
    minify: true,
    write: false,
  });
  const sizeBytes = gzipSync(outputFiles[0]!.contents).length;
  expect(sizeBytes).toBeGreaterThan(15_000);
  expect(sizeBytes).toBeLessThanOrEqual(MAX_CLIENT_BYTES);
});
