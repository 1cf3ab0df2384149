import { resolve } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { TEXT_IMPORTS } from './text-imports.js';

const textImports: Plugin = {
  name: 'text',
  setup(plugin) {
    plugin.onResolve({ filter: /\?\w+$/ }, ({ path, resolveDir }) => {
      const [file, kind] = path.split('?');
      return { path: resolve(resolveDir, file), suffix: `?${kind}` };
    });
    plugin.onLoad({ filter: /./ }, ({ path, suffix }) => {
      const textOf = TEXT_IMPORTS[suffix.slice(1)];
      return textOf && { contents: textOf(path), loader: 'text' };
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
  // The YAML parser's modules for browsers can be shaken, and cost less to load.
  alias: { 'csv-parse/browser/esm/sync': 'csv-parse/sync', yaml: './node_modules/yaml/browser/index.js' },
  minifyWhitespace: true,
  // CommonJS dependencies call require, which a module lacks.
  banner: {
    js: "import { createRequire as createRequireFor } from 'node:module'; const require = createRequireFor(import.meta.url), __dirname = import.meta.dirname;",
  },
};

/** The SDK's ES modules can be shaken, which halves a function's size and start. */
export const LAMBDA: BuildOptions = { ...NODE, minify: true, mainFields: ['module', 'main'] };
