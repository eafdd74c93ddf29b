import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig, type TestProjectInlineConfiguration, type TestUserConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const alias = [
  { find: /^retick$/, replacement: source('engine/index.ts') },
  { find: /^retick\/kit$/, replacement: source('machines/kit/index.ts') },
  { find: /^retick\/view$/, replacement: source('viewer/view.ts') },
  { find: /^retick\/client$/, replacement: source('viewer/client/index.ts') },
  { find: /^retick\/vitest$/, replacement: source('server/tools/goldens/vitest.ts') },
];

const project = (test: TestUserConfig): TestProjectInlineConfiguration => ({
  resolve: { alias },
  test: { testTimeout: 120_000, hookTimeout: 120_000, expect: { requireAssertions: true }, ...test },
});

/** `npm test` leaves these out, and `npm run test:long` runs them alone. Each plays in real time, or starts many processes. */
const LONG = 'tests/**/*.long.test.ts';

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: ['tests/support/global-setup.ts'],
    // More than the cores, because browser and server tests spend much of their time waiting.
    maxWorkers: availableParallelism() + 1,
    projects:
      mode === 'long'
        ? [project({ name: 'long', include: [LONG], isolate: false })]
        : [
            // These files share their workers, since loading the server takes each new one over a second.
            project({
              name: 'shared',
              include: ['tests/**/*.test.ts'],
              exclude: ['tests/viewer/**', ...(mode === 'install' ? [] : [LONG])],
              isolate: false,
              env: { RETICK_TEST_MODE: mode },
            }),
            // These replace the browser's globals.
            project({ name: 'viewer', include: ['tests/viewer/**/*.test.ts'] }),
          ],
  },
}));
