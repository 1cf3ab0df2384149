import { execFileSync } from 'node:child_process';
import { chmod, copyFile, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { create, type Font } from 'fontkit';
import { COMMON, LAMBDA, NODE } from './options.js';

const ASSETS = {
  'resvg.wasm': '@resvg/resvg-wasm/index_bg.wasm',
  'DejaVuSans.ttf': 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf',
  'DejaVuSans.LICENSE': 'dejavu-fonts-ttf/LICENSE',
};

async function charactersOf(fontPath: string): Promise<string> {
  const font = create(await readFile(fontPath)) as Font;
  return String.fromCodePoint(...font.characterSet.filter((point) => font.hasGlyphForCodePoint(point)));
}

await rm('dist', { recursive: true, force: true });
await mkdir('dist/assets', { recursive: true });

const fontCharacters = await charactersOf(`node_modules/${ASSETS['DejaVuSans.ttf']}`);

await Promise.all([
  build({ ...NODE, entryPoints: { cli: 'cli/main.ts' }, outdir: 'dist', splitting: true }),
  build({
    ...NODE,
    entryPoints: { worker: 'cli/worker.ts', 'solver-thread': 'cli/solver-thread.ts' },
    outdir: 'dist',
  }),
  build({
    ...COMMON,
    entryPoints: { index: 'core/index.ts' },
    outdir: 'dist',
    platform: 'browser',
    target: 'es2022',
  }),
  ...['run', 'results'].map((name) =>
    build({
      ...LAMBDA,
      alias: { ...LAMBDA.alias, '@aws-sdk/credential-provider-node': './build/lambda-credentials.ts' },
      entryPoints: [`functions/${name}/lambda.ts`],
      outfile: `dist/lambda/${name}/index.mjs`,
    }),
  ),
  ...Object.entries(ASSETS).map(([name, source]) =>
    copyFile(`node_modules/${source}`, `dist/assets/${name}`),
  ),
  writeFile('dist/assets/DejaVuSans.characters.txt', fontCharacters),
  copyFile('CREDITS.md', 'dist/CREDITS.md'),
  // So that dist also runs by itself, as it does in the bot's image.
  writeFile('dist/package.json', '{ "type": "module" }\n'),
]);

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.types.json'], {
  stdio: 'inherit',
});

// Lambda and systemd run these files as another user, who must be able to read them whatever the builder's umask.
await chmod('dist', 0o755);
for (const entry of await readdir('dist', { recursive: true, withFileTypes: true }))
  await chmod(
    `${entry.parentPath}/${entry.name}`,
    entry.isDirectory() || entry.name === 'cli.js' ? 0o755 : 0o644,
  );
