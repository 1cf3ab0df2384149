import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, ROOT, scratchFolder } from '../support/files.js';
import { CLI, runCli, startCli, startProcess, until } from '../support/processes.js';

const ALIVE = read('test/cases/party/alive.txt');
const noFullDevice = !existsSync('/dev/full');

function folder() {
  const cwd = scratchFolder({
    'characters.txt': read('test/cases/party/characters.txt'),
    'session.txt': read('test/cases/party/session.txt'),
    'alive.txt': 'old\n',
  });
  return {
    cwd,
    shell: (line) =>
      startProcess('bash', ['-c', `set -o pipefail; "$0" "$1" ${line}`, process.execPath, CLI], { cwd })
        .ended,
    text: (name) => readFileSync(join(cwd, name), 'utf8'),
    drafts: () => readdirSync(cwd).filter((name) => name.startsWith('.')),
  };
}

test.for(['/dev/stdout >>', '/dev/stderr 2>>', '/dev/fd/3 3>>'])(
  '--out %s a log adds to the log',
  async (where) => {
    const { shell, text } = folder();

    const { status } = await shell(`session --quiet --out ${where} alive.txt`);

    expect([status, text('alive.txt').slice(0, 4), text('alive.txt').includes(ALIVE)]).toEqual([
      0,
      'old\n',
      true,
    ]);
  },
);

test('an empty seed replays the game of a seed of control characters', async () => {
  const { cwd } = folder();

  const [empty, controls] = await Promise.all(
    ['', '\u0001'].map((seed) => runCli(['session', 'characters.txt', '--json', '--seed', seed], { cwd })),
  );

  expect([JSON.parse(empty.stdout).seed, empty.stdout]).toEqual(['', controls.stdout]);
});

test('a read-only output is left as it is', async () => {
  const { cwd, shell, text } = folder();
  chmodSync(join(cwd, 'alive.txt'), 0o444);

  expect([await shell('session'), text('alive.txt')]).toMatchObject([
    { status: 1, stderr: expect.stringContaining('read-only') },
    'old\n',
  ]);
});

test('a link to a file that is not there yet is followed', async () => {
  const { cwd, shell, text } = folder();
  symlinkSync('later', join(cwd, 'link'));

  await shell('session --out link');

  expect([text('later'), lstatSync(join(cwd, 'link')).isSymbolicLink()]).toEqual([ALIVE, true]);
});

test('Ctrl-C while writing leaves the old file, and no draft', async () => {
  const { cwd, text, drafts } = folder();
  await startProcess('mkfifo', ['pipe'], { cwd }).ended;
  const { kill } = startCli(['session', '--html', 'pipe'], { cwd });
  await until(() => drafts().length > 0);

  expect([(await kill('SIGINT')).signal, drafts(), text('alive.txt')]).toEqual(['SIGINT', [], 'old\n']);
});

test.skipIf(noFullDevice).for([
  ['--html /dev/full', 'No file was changed', 'old\n'],
  ['> /dev/full', 'Standard output: The disk is full', ALIVE],
])('session %s says what became of the files', async ([ending, message, alive]) => {
  const { shell, text, drafts } = folder();

  expect([await shell(`session ${ending}`), text('alive.txt'), drafts()]).toMatchObject([
    { status: 1, stderr: expect.stringContaining(message) },
    alive,
    [],
  ]);
});

test('a page sent to a reader that has left ends quietly, with the files written', async () => {
  const { shell, text } = folder();

  const { status, stderr } = await shell('session --html /dev/stdout | true');

  expect([status, stderr.includes('EPIPE'), text('alive.txt')]).toEqual([0, false, ALIVE]);
});

test('a fifth-edition fight writes alive.txt and fight.txt, and no session', async () => {
  const cwd = scratchFolder();

  const { stdout } = await runCli(
    ['session', join(ROOT, 'examples/encounter.csv'), '--rules', '5e', '--targets', 'weakest', '--json'],
    { cwd },
  );

  expect([JSON.parse(stdout).rules, readdirSync(cwd)]).toEqual(['5e', ['alive.txt', 'fight.txt']]);
  expect(readFileSync(join(cwd, 'fight.txt'), 'utf8')).toContain('Everyone gangs up');
});
