import { expect, onTestFinished, test } from 'vitest';
import { Turns } from '../../bot/async/turns.js';
import { odds } from '../../core/api/odds.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { postNumber, replyTo } from '../discord/audience.js';
import { GUEST, user } from '../discord/people.js';
import { file } from '../support/files.js';
import { formOf } from '../support/form.js';
import { HOSTILE_FILES } from '../support/hostile-files.js';
import { startCli, until } from '../support/processes.js';
import { EVERYTHING } from '../support/programs.js';
import { rosterText, times, valueOf } from '../support/rosters.js';
import { spawnBot, startBattle, startDiscord } from './harness.js';

/** Tasks that run until they are told to end. */
function queue(room) {
  const turns = new Turns(room);
  const ends = new Map();
  const settle = () => new Promise((resolve) => setImmediate(resolve));
  return {
    add: (name, request) =>
      turns.take({ userId: name[0], ...request }, () => new Promise((resolve) => ends.set(name, resolve))),
    end: (name) => (ends.get(name)(), ends.delete(name), settle()),
    running: () => settle().then(() => [...ends.keys()]),
  };
}

test('a user has one task at a time, and goes behind everyone who came meanwhile', async () => {
  const { add, end, running } = queue({ slots: 2 });
  for (const name of ['a1', 'a2', 'a3', 'b1', 'c1', 'c2']) void add(name);
  expect(await running()).toEqual(['a1', 'b1']);

  await end('a1');
  expect(await running()).toEqual(['b1', 'c1']);
  await end('c1');
  expect(await running()).toEqual(['b1', 'a2']);
});

test('large tasks wait for their own slot, and hold up no small one', async () => {
  const { add, end, running } = queue({ slots: 3, largeSlots: 1 });
  for (const name of ['a1', 'b1', 'c1']) void add(name, { large: name !== 'c1' });
  expect(await running()).toEqual(['a1', 'c1']);

  await end('a1');
  expect(await running()).toEqual(['c1', 'b1']);
});

test('a task that is given up while it waits never starts', async () => {
  const { add, end, running } = queue({ slots: 1 });
  const patience = new AbortController();
  void add('a1');
  const givenUp = add('b1', { signal: patience.signal });
  void add('b2');

  patience.abort(new Error('Too late.'));

  await expect(givenUp).rejects.toThrow('Too late.');
  await end('a1');
  expect(await running()).toEqual(['b2']);
});

test.runIf(EVERYTHING)(
  "on the built bot, a bystander's whole game is over before one user's slow checks are, which are fetched one at a time",
  async () => {
    const discord = await startDiscord();
    await spawnBot(discord);
    const slow = file(HOSTILE_FILES['quoted rows'](MAX_FILE_BYTES));
    const checks = times(30, () => discord.command('check', { file: slow }, { by: GUEST }));
    await until(() => checks.every(({ answer }) => answer));

    discord.press(await startBattle(discord), 'Finish');
    await postNumber(discord.channel, 2);

    const answered = checks.filter(({ replies }) => !replies[0].thinking).length;
    expect(answered).toBeLessThan(10);
    // The bystander's file, the check under way, and one whose reply may be on its way.
    expect(discord.downloads.length).toBeLessThanOrEqual(answered + 3);
  },
);

test('odds that need a large table are the same on the built server as in the library', async () => {
  const server = startCli(['serve', '--port', '0']);
  onTestFinished(() => server.kill());
  const [base] = await server.says(/http:\S+/);
  const roster = file(rosterText(2, 'POW: 12\nDEF: 15\nHP: 600'));

  const answer = await (await fetch(`${base}/odds`, { method: 'POST', body: formOf({ roster }) })).json();

  expect(answer).toEqual({ ...valueOf(odds(roster)), notes: [] });
  expect(answer.pairs[0].method).toBe('exact');
});

test('a user who was waiting while their task ran goes behind those who came later', async () => {
  const { add, end, running } = queue({ slots: 1 });
  for (const name of ['a1', 'a2', 'b1']) void add(name);
  await running();

  await end('a1');

  expect(await running()).toEqual(['b1']);
});

test.runIf(EVERYTHING)(
  "on the built bot, a new member's wizard does not wait for others' heavy odds",
  async () => {
    const discord = await startDiscord();
    await spawnBot(discord);
    const crowd = file(
      `Name,HP,AC,Move,Damage,Team,Count\n${['A', 'B'].map((team) => `${team},50,12,Axe,d8,${team},500`).join('\n')}`,
    );
    const heavy = times(4, (number) => discord.command('odds', { file: crowd }, { by: user(number) }));
    await until(() => discord.downloads.length === heavy.length);

    await replyTo(discord.command('wizard', {}, { by: GUEST }));

    expect(heavy.map(({ replies }) => replies[0].thinking)).toEqual(times(4, () => true));
  },
);
