import { readFileSync } from 'node:fs';
import { buildSync, transformSync } from 'esbuild';
import { marked } from 'marked';

const built = new Map<string, string>();

/** That file and all that it imports, as one script for a browser. */
export function browserScript(path: string): string {
  const script =
    built.get(path) ??
    buildSync({
      entryPoints: [path],
      bundle: true,
      format: 'iife',
      target: 'es2022',
      minify: true,
      // This build has no plugins, and a `?raw` import is found by its file.
      loader: { '.txt': 'text' },
      write: false,
    }).outputFiles[0].text;
  built.set(path, script);
  return script;
}

/** A style sheet is minified, since every page carries its own. */
function fileText(path: string): string {
  const text = readFileSync(path, 'utf8');
  return path.endsWith('.css') ? transformSync(text, { loader: 'css', minify: true }).code : text;
}

/** What an import such as `./main.ts?script` gives, by its suffix. Both esbuild and Vitest are taught this. */
export const TEXT_IMPORTS: Partial<Record<string, (path: string) => string>> = {
  raw: fileText,
  script: browserScript,
  markdown: (path) => marked.parse(readFileSync(path, 'utf8'), { async: false }),
};
