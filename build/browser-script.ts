import { buildSync } from 'esbuild';

const built = new Map<string, string>();

/** What `import script from './main.ts?script'` gives: that file and all that it imports, as one script for a browser. */
export function browserScript(path: string): string {
  const script =
    built.get(path) ??
    buildSync({
      entryPoints: [path],
      bundle: true,
      format: 'iife',
      target: 'es2022',
      minify: true,
      write: false,
    }).outputFiles[0].text;
  built.set(path, script);
  return script;
}
