import { availableParallelism } from 'node:os';
import { buildSync } from 'esbuild';
import { defineConfig } from 'vitest/config';
import { TEXT_IMPORTS } from './build/text-imports.js';

export default defineConfig({
  plugins: [
    {
      // Vitest reads every import through a getter, which makes the inner loops of solving and sampling several times slower than they are when built.
      name: 'bundled-inner-loops',
      enforce: 'pre',
      load: (id) =>
        /core\/wizards\/odds\/(solver\/solve|sample)\.ts$/.test(id)
          ? buildSync({
              entryPoints: [id],
              bundle: true,
              format: 'esm',
              minifySyntax: true,
              packages: 'external',
              write: false,
            }).outputFiles[0].text
          : undefined,
    },
    {
      name: 'text-imports',
      enforce: 'pre',
      load(id) {
        const [path, suffix] = id.split('?');
        // Vitest has its own `?raw`.
        const textOf = suffix === 'raw' ? undefined : TEXT_IMPORTS[suffix];
        return textOf && `export default ${JSON.stringify(textOf(path))}`;
      },
    },
  ],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/loopback-only.ts',
    // Without this, the result page's style sheet would be imported as empty.
    css: true,
    // Vitest would leave one core idle, but many of these tests spend their time waiting.
    maxWorkers: availableParallelism() + 1,
    // Loading discord.js and the SDKs anew for each file would take a tenth of the run. So use vi.spyOn, and never vi.mock.
    isolate: false,
    restoreMocks: true,
    // Only to catch a hang. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
  },
});
