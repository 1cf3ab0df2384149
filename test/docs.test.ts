import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { read, ROOT, scratchFolder } from './support/files.js';
import { formOf } from './support/form.js';
import { runCli, startCli } from './support/processes.js';
import { readmeRounds } from './support/readme-game.js';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** A page's code blocks. One that has a name after its language is a file. */
const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w+) ?(.*)\n([^]*?)^```/gm)].map(([, language, name, text]) => ({
    language,
    name,
    text,
  }));
const commandsOf = (page, program) =>
  blocksOf(page)
    .flatMap(({ language, text }) => (language === 'sh' ? text.split('\n') : []))
    .map((line) =>
      Array.from(line.replace(/^npx /, '').matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word),
    )
    .flatMap(([first, ...args]) => (first === program ? [args] : []));

function folderFor(page) {
  const cwd = scratchFolder(
    Object.fromEntries(blocksOf(page).flatMap(({ name, text }) => (name ? [[name, text]] : []))),
  );
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'));
  return cwd;
}

test.for([
  'README.md',
  'docs/command-line.md',
  'docs/file-formats.md',
  'docs/dungeon-masters.md',
  'docs/designing.md',
])('the commands of %s run, on its example files', async (page) => {
  const cwd = folderFor(page);
  const commands = commandsOf(page, 'spellbrawl');

  expect(commands.length).toBeGreaterThan(1);
  for (const args of commands)
    expect({ args, ...(await runCli(args, { cwd })) }).toMatchObject({
      status: 0,
      stderr: expect.not.stringContaining('note:'),
    });
});

test("the API page's requests are answered", async () => {
  const server = startCli(['serve', '--port', '0']);
  onTestFinished(() => server.kill());
  const [base] = await server.says(/http:\S+/);

  const statuses = [];
  for (const [, url, ...flags] of commandsOf('docs/api.md', 'curl')) {
    const fields = flags.filter((flag) => flag !== '-F').map((field) => field.split('='));
    const body = formOf(
      Object.fromEntries(
        fields.map(([name, value]) => [name, value.startsWith('@') ? read(value.slice(1)) : value]),
      ),
    );
    statuses.push((await fetch(base + new URL(url).pathname, { method: 'POST', body })).status);
  }

  expect(statuses).toEqual([201, 201, 200]);
});

test('and its program runs', () => {
  const cwd = folderFor('docs/api.md');
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/spellbrawl'));

  expect(execFileSync(process.execPath, ['use.mjs'], { cwd, encoding: 'utf8' })).toMatch(
    /^Merlin vs\. Morgana\nRound 1[^]*Seed: 7\n$/,
  );
});

// When this changes, draw the picture again with `npm run picture`.
test("the README's picture has the rounds that the bot really posts", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());

  const rounds = await readmeRounds(vi.advanceTimersByTimeAsync);

  await expect(`${rounds.join('\n\n---\n')}\n`).toMatchFileSnapshot('fixtures/discord/readme.txt');
});

test("the README's roster is read without a note", async () => {
  expect(await runCli(['battle', 'roster.txt', '--quiet'], { cwd: folderFor('README.md') })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test.for(PAGES)('the links and paths in %s lead somewhere', (page) => {
  const anchorsOf = (path) =>
    read(path)
      .match(/^#+ .*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const links = [...read(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    path: path ? join(dirname(page), path) : page,
    anchor,
  }));
  const paths = [...read(page).matchAll(/`((?:bot|cli|core|functions|infra|test)\/[\w./-]*)`/g)].map(
    ([, path]) => ({ path }),
  );

  expect(
    [...links, ...paths].filter(
      ({ path, anchor }) => !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor)),
    ),
  ).toEqual([]);
});

test("the solver's worked example has the figures that it says", async () => {
  const { stdout } = await runCli(['odds', 'example.txt'], { cwd: folderFor('docs/solver.md') });

  const [, chance, rounds] = /\*\*(\d+)%\*\*[^]*\*\*([\d.]+)\*\*/.exec(read('docs/solver.md'));
  expect(stdout).toMatch(new RegExp(`A ${chance}\\.00%.*\\n  Exact; ${rounds} rounds`));
});

test("the dungeon masters' page shows its example, and the answer, as they are", async () => {
  const page = read('docs/dungeon-masters.md');

  expect(page).toContain(
    `\`\`\`text\n${(await runCli(['encounter', '4 at level 5', '2 Owlbears, Troll'])).stdout}\`\`\``,
  );
});

test("the designers' page shows the odds of its example as they are", async () => {
  expect(read('docs/designing.md')).toContain(
    (await runCli(['odds', join(ROOT, 'examples/wizards.txt')])).stdout,
  );
});
