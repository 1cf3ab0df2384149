import { defineConfig } from 'vitest/config';
import { browserScript } from './build/browser-script.js';

export default defineConfig({
  plugins: [
    {
      name: 'browser-script',
      enforce: 'pre',
      load: (id) =>
        id.endsWith('?script')
          ? `export default ${JSON.stringify(browserScript(id.slice(0, -'?script'.length)))}`
          : undefined,
    },
  ],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/loopback-only.ts',
    // Without this, the result page's style sheet would be imported as empty.
    css: true,
    // Vitest would leave one core idle, but most of these tests wait on other processes.
    maxWorkers: '100%',
    // Only to catch a hang. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
  },
});
