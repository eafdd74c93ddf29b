import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig, type TestProjectInlineConfiguration, type TestUserConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const alias = [
  { find: /^retick$/, replacement: source('engine/index.ts') },
  { find: /^retick\/kit$/, replacement: source('machines/kit/index.ts') },
  { find: /^retick\/view$/, replacement: source('viewer/view.ts') },
  { find: /^retick\/vitest$/, replacement: source('server/tools/goldens/vitest.ts') },
];

const project = (test: TestUserConfig): TestProjectInlineConfiguration => ({
  resolve: { alias },
  test: { testTimeout: 120_000, hookTimeout: 120_000, expect: { requireAssertions: true }, ...test },
});

export default defineConfig({
  test: {
    globalSetup: ['tests/support/global-setup.ts'],
    // More than the cores, because browser and server tests spend much of their time waiting.
    maxWorkers: availableParallelism() + 1,
    projects: [
      // These files share their workers, since loading the server takes each new one over a second.
      project({ name: 'shared', include: ['tests/**/*.test.ts'], exclude: ['tests/viewer/**'], isolate: false }),
      // These replace the browser's globals.
      project({ name: 'viewer', include: ['tests/viewer/**/*.test.ts'] }),
    ],
  },
});
