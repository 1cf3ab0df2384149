import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { browserScript } from './browser-script.js';

/** `?raw` imports a file's text, and `?script` its bundle for a browser. */
const textImports: Plugin = {
  name: 'text',
  setup(plugin) {
    plugin.onResolve({ filter: /\?(raw|script)$/ }, ({ path, resolveDir }) => {
      const [file, kind] = path.split('?');
      return { path: resolve(resolveDir, file), suffix: `?${kind}` };
    });
    plugin.onLoad({ filter: /./ }, async ({ path, suffix }) => {
      if (suffix === '') return undefined;
      return { contents: suffix === '?raw' ? await readFile(path) : browserScript(path), loader: 'text' };
    });
  },
};

export const COMMON: BuildOptions = {
  bundle: true,
  format: 'esm',
  minifySyntax: true,
  logLevel: 'warning',
  plugins: [textImports],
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
