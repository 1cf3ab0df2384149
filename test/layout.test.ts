import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { read, ROOT, scratchFolder } from './support/files.js';

const SOURCES = ['bot', 'cli', 'core', 'functions', 'infra'].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true })
    .filter((path) => /(?<!\.d)\.tsx?$/.test(path))
    .map((path) => join(top, path)),
);

test('the linter refuses an import against the direction of the folders, and allows one along it', () => {
  const refused = [
    ['core/wizards/duel', 'core/dnd/simple'],
    ['core/wizards/duel', 'core/dnd'],
    ['core/dnd/simple', 'core/wizards/duel'],
    ['core/dnd/simple', 'core/dnd/fifth'],
    ['core/dnd', 'core/dnd/simple'],
    ['core/wizards/duel', 'core/wizards/tournament'],
    ['core/chart', 'core/wizards/duel'],
    ['core/text', 'core/api'],
    ['core/wizards/odds/solver', 'core/wizards/odds'],
    ['core/dnd/simple/read', 'core/wizards/roster'],
    ['core', 'core/text'],
    ['core/api', 'functions'],
    ['functions/page', 'functions/results'],
    ['functions/store', 'functions'],
    ['functions/run', 'bot'],
    ['bot/discord', 'bot/playback'],
    ['bot/async', 'bot/discord'],
    ['bot/playback', 'bot/members'],
    ['bot/members', 'bot/features'],
    ['bot/games', 'functions/run'],
    ['bot', 'cli'],
    ['infra', 'core'],
    ['cli', 'test'],
  ];
  const allowed = [
    ['core/wizards/odds', 'core/wizards/duel'],
    ['functions/results', 'functions/page'],
    ['bot/playback', 'functions/store'],
  ];
  const edges = [...refused, ...allowed];
  const cwd = scratchFolder({ 'oxlint.config.mjs': read('oxlint.config.mjs') });
  edges.forEach(([from, to], index) => {
    mkdirSync(join(cwd, from), { recursive: true });
    const path = relative(from, `${to}/x.js`).replace(/^(?!\.)/, './');
    writeFileSync(
      join(cwd, from, `probe-${index}.ts`),
      `import { x } from '${path}';\nexport const y = x;\n`,
    );
  });

  const { stdout } = spawnSync(
    join(ROOT, 'node_modules/.bin/oxlint'),
    ['-c', 'oxlint.config.mjs', '-f', 'unix'],
    { cwd, encoding: 'utf8' },
  );

  expect(
    edges.filter((_, index) => new RegExp(`probe-${index}\\.ts.*no-restricted-imports`).test(stdout)),
  ).toEqual(refused);
});

test('no two folders import each other, and no source imports a built file', () => {
  // The loose files of a top folder are its entry points and its leaves, so each counts by itself.
  const folderOf = (path) => (path.split('/').length === 2 ? path.replace(/\.\w+$/, '') : dirname(path));
  const edges = new Set(
    SOURCES.flatMap((path) =>
      [...read(path).matchAll(/from '(\.[^']*)'/g)].map(
        ([, target]) => `${folderOf(path)} ${folderOf(join(dirname(path), target))}`,
      ),
    ),
  );

  const pairs = [...edges].map((edge) => edge.split(' '));
  expect(pairs.length).toBeGreaterThan(50);
  expect(
    pairs.filter(([from, to]) => to.startsWith('dist') || (from !== to && edges.has(`${to} ${from}`))),
  ).toEqual([]);
});

test('no file imports itself by way of others, not even for a type', () => {
  const bare = (path) => path.replace(/\.\w+$/, '');
  const importsOf = (path) =>
    Array.from(read(path).matchAll(/from '(\.[^']*)'/g), ([, target]) => bare(join(dirname(path), target)));
  const left = new Map(SOURCES.map((path) => [bare(path), importsOf(path)]));
  const isInNoCircle = ([path, imports]) =>
    !imports.some((other) => left.has(other)) || ![...left.values()].some((others) => others.includes(path));

  for (let size = 0; size !== left.size;) {
    size = left.size;
    for (const entry of left) if (isInNoCircle(entry)) left.delete(entry[0]);
  }

  expect([...left.keys()]).toEqual([]);
});

test('two exported things never share a name', () => {
  const names = SOURCES.flatMap((path) => [
    ...new Set(
      Array.from(
        read(path).matchAll(/^export (?:async )?(?:function\*?|const|class|enum|interface|type) (\w+)/gm),
        ([, name]) => name,
      ),
    ),
  ]);

  // Lambda asks that name of each of the two functions.
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual(['handler']);
});
