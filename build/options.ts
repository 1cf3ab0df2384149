import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';

const rawImports: Plugin = {
  name: 'raw',
  setup(plugin) {
    plugin.onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace('?raw', '')),
      suffix: '?raw',
    }));
    plugin.onLoad({ filter: /./ }, async ({ path, suffix }) =>
      suffix === '?raw' ? { contents: await readFile(path), loader: 'text' } : undefined,
    );
  },
};

export const COMMON: BuildOptions = {
  bundle: true,
  format: 'esm',
  minifySyntax: true,
  logLevel: 'warning',
  plugins: [rawImports],
};

export const NODE: BuildOptions = {
  ...COMMON,
  platform: 'node',
  target: 'node20',
  // Core names the build that runs anywhere. Node's own is half the size, and faster.
  alias: { 'csv-parse/browser/esm/sync': 'csv-parse/sync' },
  // CommonJS dependencies call require, which a module lacks.
  banner: {
    js: "import { createRequire as createRequireFor } from 'node:module'; const require = createRequireFor(import.meta.url), __dirname = import.meta.dirname;",
  },
};

/** The SDK's ES modules can be shaken, which halves a function's size and start. */
export const LAMBDA: BuildOptions = { ...NODE, minify: true, mainFields: ['module', 'main'] };
