import { linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { projectFile, read, scratchFolder } from '../support/files.js';
import { formOf } from '../support/form.js';
import { runCli, startCli } from '../support/processes.js';
import { rosterText } from '../support/rosters.js';
import { manySpells } from '../support/slow-rosters.js';

const WIZARDS = read('examples/wizards.txt');
const PARTY = {
  'characters.txt': read('test/cases/party/characters.txt'),
  'session.txt': read('test/cases/party/session.txt'),
};

function folderWith(files) {
  const cwd = scratchFolder(files);
  return {
    cwd,
    run: (line, options) => runCli(line.split(' '), { cwd, ...options }),
    text: (name) => readFileSync(join(cwd, name), 'utf8'),
    names: () => readdirSync(cwd).sort(),
  };
}

test('battle prints every round without colour, and replaces the summary whole', async () => {
  const { run, text, names } = folderWith({ roster: WIZARDS, summary: 'old\n'.repeat(9999) });

  const played = await run('battle roster summary --seed cli');

  expect(played).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^Brindle Ashcloak vs\. Mother Sorrel\nRound 1\n\P{Cc}*\n[^]*\nSeed: cli\n$/u,
    ),
  });
  expect(played.stdout).not.toContain('\x1b');
  expect([text('summary'), names()]).toEqual([
    (await run('battle roster --seed cli --quiet')).stdout,
    ['roster', 'summary'],
  ]);
});

test('--pause waits for Enter after each whole round, and Ctrl-C then ends quietly with the summary written', async () => {
  const { cwd, text } = folderWith({ roster: WIZARDS });
  const battle = startCli(['battle', 'roster', 'summary', '--pause'], { cwd });

  await battle.says(/Round 1[^]*Press Enter/);
  expect(battle.output.stdout).not.toContain('Round 2');
  battle.child.stdin.write('\n');
  await battle.says(/Round 2[^]*Press Enter[^]*Press Enter/);

  expect(await battle.kill('SIGINT')).toMatchObject({
    signal: 'SIGINT',
    stdout: expect.not.stringContaining('Round 3'),
    stderr: expect.not.stringContaining('Error'),
  });
  expect(text('summary')).toContain('STANDINGS');
});

test('--pause plays on when its input ends', async () => {
  expect(await folderWith({ roster: WIZARDS }).run('battle roster --pause', { input: '\n' })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('STANDINGS'),
  });
});

test('a closed pipe ends quietly', async () => {
  const battle = startCli(['battle', 'roster'], { cwd: scratchFolder({ roster: rosterText(100) }) });
  await battle.says(/Round 1/);

  battle.child.stdout.destroy();

  expect(await battle.ended).toMatchObject({ status: 0, stderr: '' });
});

test('--json prints one object for each command', async () => {
  const { run } = folderWith({
    roster: 'Name: A\npow: 20\nDEF: 99\nName: B\nPOW: 1\nDEF: 1\nName: C\nPOW: 1\nDEF: 99',
    ...PARTY,
  });
  const json = async (line) => JSON.parse((await run(`${line} --json`)).stdout);

  expect(await json('battle roster --seed s')).toMatchObject({
    seed: 's',
    competitors: [{ name: 'A', pow: 20, def: 99, hp: 40 }, {}, {}],
    battles: [
      { a: 'A', b: 'B', winner: 'A', rounds: 8 },
      { winner: 'C' },
      { a: 'A', b: 'C', winner: null, rounds: 0 },
    ],
    notes: [{ file: 'roster', line: 2 }],
  });
  expect(await json('session --sort h')).toMatchObject({
    alive: { 0: { name: 'Kold Steele', hp: 17 } },
    seed: null,
  });
  expect((await json('odds roster')).pairs[2]).toMatchObject({
    a: 'A',
    b: 'C',
    winA: 0,
    winB: 0,
    draw: 1,
    method: 'exact',
  });
  expect(await json('odds roster --sample 7')).toMatchObject({
    pairs: { 0: { method: 'sampled', samples: 7 } },
  });
  expect(await json('check roster')).toMatchObject({ kind: 'roster', problems: [] });
  expect(await json('battle roster --strict')).toMatchObject({
    problems: [{ file: 'roster', line: 1, message: expect.stringContaining('A has no POW') }],
  });
});

test.for([
  ['battle bad summary', /^bad:2: POW is "x"/m],
  ['battle empty summary', /^empty: This file is empty/],
  ['battle folder summary', /^folder: This is a folder/],
  ['battle missing summary', /^missing: There is no such file/],
  ['battle /dev/zero summary', /limit of 2 MiB/],
  ['battle roster roster', /one of the inputs/],
  ['battle roster soft', /one of the inputs/],
  ['battle roster summary --html hard', /one of the inputs/],
  ['battle roster summary --html ./summary', /Two results/],
  ['battle roster summary --html none/page.html', /folder does not exist/],
  ['battle roster folder', /This is a folder/],
  ['session --out session.txt', /one of the inputs/],
  ['session characters.txt --session-out characters.txt', /one of the inputs/],
  ['session session.txt characters.txt', /wrong way round/],
  ['check bad', /^bad:2:/m],
])('%s is refused with status 1, and nothing is written or overwritten', async ([line, message]) => {
  const { cwd, run, text, names } = folderWith({
    roster: WIZARDS,
    bad: 'Name: A\nPOW: x',
    empty: '',
    summary: 'old',
    ...PARTY,
  });
  mkdirSync(join(cwd, 'folder'));
  symlinkSync('roster', join(cwd, 'soft'));
  linkSync(join(cwd, 'roster'), join(cwd, 'hard'));
  const before = names();

  expect(await run(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect([names(), text('summary'), text('roster'), text('session.txt')]).toEqual([
    before,
    'old',
    WIZARDS,
    PARTY['session.txt'],
  ]);
});

test.for([
  'battle',
  'fight x',
  'battle a b c',
  'battle x --colour',
  'session --sort z',
  'odds x --sample 0',
  'serve --port 70000',
  'delete ../x',
  'bot',
])('%s is wrong usage, with status 2', async (line) => {
  expect(await folderWith({}).run(line)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/\w/),
  });
});

test('--help and --version go to standard output', async () => {
  const { run } = folderWith({});

  expect(await run('--version')).toMatchObject({
    status: 0,
    stdout: `${JSON.parse(read('package.json')).version}\n`,
  });
  expect(await run('session --help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--session-out'),
  });
});

test.for(['characters.txt', 'character.txt'])(
  'session with no arguments reads %s and session.txt, and writes alive.txt',
  async (name) => {
    const { run, text } = folderWith({
      [name]: PARTY['characters.txt'],
      'session.txt': PARTY['session.txt'],
    });

    expect(await run('session')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Round 1[^]*Kold Steele comes out on top/),
    });
    expect(text('alive.txt')).toBe(read('test/cases/party/alive.txt'));
  },
);

test('session with no session file rolls one, and saves it for replay', async () => {
  const { run, text } = folderWith({ 'characters.txt': PARTY['characters.txt'] });

  await run('session --quiet');
  await run('session characters.txt rolled-session.txt --out again.txt');

  expect([text('alive.txt'), text('again.txt')]).toEqual([
    expect.stringMatching(/^\D+ \d+\n$/),
    text('alive.txt'),
  ]);
});

test('start without a token fits an example on one screen, with its replay page and how to get a token', async () => {
  const { status, stdout } = await folderWith({}).run('start');
  const [link] = /file:\S+/.exec(stdout);

  expect(stdout).toMatch(/Semi-finals[^]*Final: Round[^]*wins the tournament[^]*Reset Token.*DISCORD_TOKEN=/);
  // npm prints four lines of its own above these.
  expect([status, stdout.split('\n').length <= 20]).toEqual([0, true]);
  expect(stdout.replace(/file:\S+/g, '').match(/.{81,}/g)).toBeNull();
  expect(readFileSync(new URL(link), 'utf8')).toMatch(/id="replay"/);
});

test('and it still tells how to get a token if the page cannot be written', async () => {
  const { status, stdout } = await folderWith({ '.spellbrawl': 'a file' }).run('start');

  expect([status, stdout]).toEqual([0, expect.stringMatching(/There is no replay page[^]*DISCORD_TOKEN=/)]);
});

test('every wrong setting is named, and no value is shown', async () => {
  const env = {
    DISCORD_TOKEN: 'secret value',
    SPELLBRAWL_PORT: 'eighty',
    SPELLBRAWL_PUBLIC_URL: 'example.com',
  };

  const { status, stderr } = await folderWith({}).run('bot', { env });

  expect([status, stderr.match(/^\w+/gm), stderr.includes('secret')]).toEqual([2, Object.keys(env), false]);
});

test('serve hosts both functions, a second one names the busy port, and delete removes a result', async () => {
  const { cwd, run } = folderWith({});
  const server = startCli(['serve', '--port', '0'], { cwd });
  onTestFinished(() => server.kill());
  const [base, port] = await server.says(/http:\/\/127\.0\.0\.1:(\d+)/);

  const { id, url, files } = await (
    await fetch(`${base}/battles`, {
      method: 'POST',
      body: formOf({ roster: projectFile('examples/duel.txt') }),
    })
  ).json();

  expect(await (await fetch(files['summary.txt'])).text()).toContain('Merlin');
  expect(await run(`serve --port ${port}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('something else is using it'),
  });
  expect([
    (await run(`delete ${url}`)).status,
    (await fetch(url)).status,
    (await run(`delete ${id}`)).status,
  ]).toEqual([0, 404, 1]);
  expect(await server.kill('SIGTERM')).toMatchObject({ status: 0, stderr: '' });
});

test('under serve, a small battle does not wait for heavy odds', async () => {
  const server = startCli(['serve', '--port', '0']);
  onTestFinished(() => server.kill());
  const [base] = await server.says(/http:\S+/);
  const post = (route, roster) => fetch(base + route, { method: 'POST', body: formOf({ roster }) });
  const heavy = post('/odds', manySpells(100)).then(
    () => 'odds',
    () => {},
  );
  const battles = async () => {
    for (let battle = 0; battle < 3; battle++) await post('/battles', rosterText(2));
    return 'battles';
  };

  expect(await Promise.race([heavy, battles()])).toBe('battles');
});
