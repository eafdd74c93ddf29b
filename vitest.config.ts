import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^retick$/, replacement: source('engine/index.ts') },
      { find: /^retick\/kit$/, replacement: source('machines/kit/index.ts') },
      { find: /^retick\/view$/, replacement: source('viewer/view.ts') },
      { find: /^retick\/vitest$/, replacement: source('server/tools/goldens/vitest.ts') },
    ],
  },
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: ['tests/support/global-setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // More than the cores, because browser and server tests spend much of their time waiting.
    maxWorkers: availableParallelism() + 1,
    expect: { requireAssertions: true },
  },
});
