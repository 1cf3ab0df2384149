import { expect, onTestFinished, test, vi } from 'vitest';
import { FILE_FORM, formFor, requestIn } from '../../bot/features/files/form.js';
import { DISCORD_OPTIONS } from '../../bot/features/files/options.js';
import { WAIT_FOR_EXTRAS_MS } from '../../bot/games/extra.js';
import { check } from '../../core/api/check.js';
import { optionsOf, readOptions } from '../../core/api/options.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { biggestUpset } from '../../core/wizards/odds/upset.js';
import { winChances } from '../../core/wizards/odds/win-chances.js';
import {
  attached,
  labelsIn,
  linkIn,
  NEVER,
  postNumber,
  postsIn,
  reactToTheEnd,
  readyRound,
  replyTo,
} from '../discord/audience.js';
import { HOST } from '../discord/people.js';
import { file, projectFile, textOf } from '../support/files.js';
import { writesTo } from '../support/functions.js';
import { NOWHERE } from '../support/loopback-only.js';
import { until } from '../support/processes.js';
import { longestName, rosterText, spacedParty, times } from '../support/rosters.js';
import { startBattle, startBot } from './harness.js';
import { calmRig } from './members/actions.js';
import { ALL_ROUNDS, ROSTER, TOURNAMENT } from './small-game.js';

const CHARACTERS = projectFile('test/cases/party/characters.txt');
const SESSION = projectFile('test/cases/party/session.txt');

test('a tournament reads as it should, from the introduction to the last message', async () => {
  const { discord, channel } = await startBot();
  await startBattle(discord, { file: projectFile('examples/duel.txt'), seed: 'readme' });
  const last = await reactToTheEnd(discord);

  const transcript = channel.messages
    .map(({ content, files }) => [content, ...files.map(({ name }) => `[${name}]`)].join('\n'))
    .join('\n\n---\n');
  await expect(`${transcript.replace(linkIn(last), 'LINK')}\n`).toMatchFileSnapshot(
    '../fixtures/discord/battle.txt',
  );
});

test('so does the worked example of a session', async () => {
  const { discord, channel } = await startBot();
  discord.command('session', { characters: CHARACTERS, session: SESSION, sort: 'hp' });
  const last = await reactToTheEnd(discord);

  const transcript = channel.messages.map(({ content }) => content).join('\n\n---\n');
  await expect(`${transcript.replace(linkIn(last), 'LINK')}\n`).toMatchFileSnapshot(
    '../fixtures/discord/session.txt',
  );
  expect(textOf(attached(last, 'alive.txt'))).toBe(
    'Kold Steele 17\nPatPat 16\nFran Solo 11\nBethryn Esvele 10\nThruchet 0\n',
  );
});

test('a seed that the bot drew is not shown, or mentioned, before the end', async () => {
  const { discord, channel } = await startBot();
  discord.command('battle', { file: ROSTER });

  const [, seed] = /Seed: (\w+)/.exec((await reactToTheEnd(discord)).content);

  expect(JSON.stringify(channel.messages.slice(0, -1).map(({ content }) => content))).not.toMatch(
    new RegExp(`seed|${seed}`, 'i'),
  );
});

test('rounds never wait for a win chance or a chart, and the ending waits only a while', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { rig, discord, channel, after } = await calmRig(vi.advanceTimersByTimeAsync);
  rig.jobs = { ...rig.jobs, winChances: () => NEVER, battlePicture: () => NEVER };
  await rig.life.playbacks.start(rig.plan({}));
  await after(undefined);

  for (let round = 1; round < ALL_ROUNDS.length; round++) {
    expect(postsIn(channel)).toHaveLength(round);
    discord.react(postsIn(channel).at(-1));
    await after(undefined);
  }
  await after(undefined, 15_000);

  expect(labelsIn(channel)).toEqual(ALL_ROUNDS);

  const lastOfFirst = postsIn(channel)[TOURNAMENT.battles[0].rounds - 1];
  expect(lastOfFirst).toMatchObject({ content: expect.stringContaining('has won'), files: [] });
  expect(lastOfFirst.content).not.toContain('to win');
});

test('a battle with no rounds gets one message that says why', async () => {
  const { discord, channel } = await startBot();
  await startBattle(discord, { file: file(rosterText(2, 'POW: 1\nDEF: 50')) });
  await reactToTheEnd(discord);

  expect(labelsIn(channel)).toEqual(['1.0', 'end']);
  expect(postsIn(channel)[0].content).toContain('neither can hurt the other');
});

test('a rolled session attaches its session.txt beside alive.txt', async () => {
  const { discord } = await startBot();
  discord.command('session', { characters: CHARACTERS, seed: 'rolled', autoplay: true });

  const last = await until(() => postsIn(discord.channel).find(linkIn));

  expect(last.files.map(({ name }) => name)).toEqual(['alive.txt', 'session.txt', 'chart.png']);
  expect(last.content).toMatch(/wins, the last one standing[^]*Seed: rolled/);
});

test.for([
  {
    command: 'battle',
    options: { file: file('Name: A\nPOW: x\nDEF: 1\nName: B\nPOW: 1', 'mine.txt') },
    says: /mine\.txt, line 2.*"x"[^]*line 4.*B has no DEF/,
  },
  {
    command: 'battle',
    options: { file: file('name: A\npow: 1\ndef: 1\nname: B\npow: 1\ndef: 1'), strict: true },
    says: /no competitor/,
  },
  {
    command: 'battle',
    options: { file: CHARACTERS },
    says: /characters file\. Play it with the session command/,
  },
  {
    command: 'session',
    options: { characters: ROSTER },
    says: /roster of wizards\. Play it with the battle command/,
  },
  { command: 'session', options: { characters: SESSION, session: CHARACTERS }, says: /wrong way round/ },
  { command: 'session', options: { session: SESSION }, says: /needs its party/ },
  { command: 'odds', options: { file: file('%PDF-1.7') }, says: /is a PDF/ },
  {
    command: 'battle',
    options: { file: { ...ROSTER, url: `${NOWHERE}/attachments/1/roster.txt` } },
    says: /only from Discord/,
  },
  {
    command: 'battle',
    options: { file: { ...file(new Uint8Array(MAX_FILE_BYTES + 1)), size: 10 } },
    says: /limit of 2 MiB/,
  },
])('/$command is refused with $says, and nothing is posted or stored', async ({ command, options, says }) => {
  const { discord, channel, functions } = await startBot();

  const reply = await replyTo(discord.command(command, options));

  expect(reply.content).toMatch(says);
  expect([postsIn(channel), writesTo(functions)]).toEqual([[], []]);
});

test('a file that is too large is not even downloaded', async () => {
  const { discord } = await startBot();

  const reply = await replyTo(discord.command('battle', { file: { ...ROSTER, size: MAX_FILE_BYTES + 1 } }));

  expect([reply.content, discord.downloads]).toEqual([expect.stringContaining('limit of 2 MiB'), []]);
});

test('10,000 problems make one message, with a hundred of them attached', async () => {
  const { discord } = await startBot();

  const reply = await replyTo(
    discord.command('battle', { file: file('Name: A\n' + 'HP: x\n'.repeat(10_000)) }),
  );

  expect(textOf(attached(reply, 'problems.txt')).match(/^❌/gm)).toHaveLength(101);
});

test.for(['battle', 'session'])(
  '/%s without a file opens a form whose example plays, with the options kept',
  async (name) => {
    const { discord, channel } = await startBot();
    const command = discord.command(name, {
      control: 'host',
      seed: 'typed',
      strict: false,
      thread: false,
      autoplay: false,
    });
    await until(() => command.answer);

    const reply = await replyTo(discord.submit(command));
    const last = await reactToTheEnd(discord, channel, HOST);

    expect(reply.content).toContain('the host taps');
    expect(last.content).toContain('Seed: typed');
  },
);

test('what is typed over the form is what plays, with tabs pasted as four spaces', async () => {
  const { discord } = await startBot();
  const command = discord.command('session');
  await until(() => command.answer);

  discord.submit(command, {
    characters: 'Zap    3\nAl B    High Elf    5    1    Zap\nCy    Orc    5    1    Zap',
    session: 'Cy    Zap    Al B    9',
  });

  expect(textOf(attached(await reactToTheEnd(discord), 'alive.txt'))).toBe('Al B 2\nCy 5\n');
});

test('/help is private, and its examples work', async () => {
  const { discord } = await startBot();

  const reply = await replyTo(discord.command('help'));

  expect(reply.content.length).toBeLessThan(900);
  const [wizards, characters, session] = reply.files;
  expect(reply).toMatchObject({
    isPrivate: true,
    content: expect.stringMatching(
      /^\S+ \*\*`\/duel.*\n.*\/tournament[^]*\/battle[^]*\/session[^]*Stored[^]*<https:\/\/brawl\.example\/privacy>\n.*ops\\@brawl\.example$/,
    ),
  });
  expect([check(wizards), check(characters, { session })]).toMatchObject(
    times(2, () => ({ problems: [], notes: [] })),
  );
});

test('/check is private, and lists what was understood and the notes', async () => {
  const { discord, channel } = await startBot();

  const reply = await replyTo(discord.command('check', { file: CHARACTERS, session: SESSION }));

  expect(reply).toMatchObject({
    isPrivate: true,
    content: expect.stringMatching(
      /6 characters, and a session of 15 attacks[^]*Flaming Strike[^]*PatPat: Barbarian/,
    ),
  });
  expect(channel.messages).toEqual([]);
});

test('/odds gives the chances and the advice', async () => {
  const { discord } = await startBot();

  const reply = await replyTo(discord.command('odds', { file: projectFile('test/cases/odds/plain.txt') }));

  expect(reply.content).toMatch(
    /Mirela the Grey 64\.60%, Oswin Thornback 35\.40%\n[^]*Exact[^]*Closest to even/,
  );
});

test.for([
  ['@everyone', '\\@everyone'],
  ['<@1>', '\\<\\@1\\>'],
  ['**x**', '\\*\\*x\\*\\*'],
  ['[a](b)', '\\[a\\](b)'],
  ['# x', '\\# x'],
  ['-# x', '\\-\\# x'],
  ['https://a.example/b', 'https\\:\\/\\/a.example\\/b'],
  ['`x` ||y|| :fire: \\', '\\`x\\` \\|\\|y\\|\\| \\:fire: \\\\'],
])('the name %s shows as typed in every message', async ([name, escaped]) => {
  const { discord, channel } = await startBot();
  const roster = file(
    `Name: ${name}\nPOW: 20\nDEF: 1\nATT: 100 99 ${name}\nName: Other\nPOW: 1\nDEF: 1\nHP: 1`,
    `${name}.txt`,
  );
  await startBattle(discord, { file: roster, seed: name });
  const last = await reactToTheEnd(discord);
  await replyTo(discord.command('odds', { file: roster }));

  for (const { content } of channel.messages) {
    expect(content).toContain(escaped);
    const ours = content.replace(linkIn(last), '').replace(/^-# /gm, '');
    expect(ours.replace(/\\./g, '·')).not.toContain(name);
  }
});

test.for([
  { kind: 'emoji', name: longestName },
  { kind: 'markdown', name: (index) => '*'.repeat(97) + String(index).padStart(3, '_') },
])('100 competitors with 100-character $kind names break no limit', async ({ name }) => {
  const { discord, channel } = await startBot();
  const lines = `POW: 9\nDEF: 1\nHP: 9\nENVIRONMENTAL: 100 1 1 ${name(0)}\nWIMPY_CHANCE: 50 7`;
  const first = await startBattle(discord, { file: file(rosterText(100, lines, name)), seed: name(1) });

  discord.press(first, 'Skip battle');
  discord.press(await readyRound(channel, 3), 'Finish');
  await postNumber(channel, 4);

  expect(labelsIn(channel)).toEqual(['1.1', '1.skip', '2.1', 'end']);
  expect(textOf(attached(channel.messages[0], 'competitors.txt'))).toContain(name(99));
  for (const index of [0, 1]) expect(first.content.replaceAll('\\', '')).toContain(name(index));
});

test('a round of 1,000 characters is one message, summed up and attached whole', async () => {
  const { discord, channel } = await startBot();
  const { characters, session } = spacedParty(1000, 2000);

  discord.command('session', { characters: file(characters), session: file(session) });
  await reactToTheEnd(discord);

  const [first] = postsIn(channel);
  expect(labelsIn(channel)).toEqual(['1.1', '1.2', 'end']);
  expect(first.content).toMatch(/^\*\*Round 1\*\*\n1,000 attacks, \d+ landed, 0 deaths/);
  expect(textOf(attached(first, 'round.txt')).match(/ → | -?\d+\/\d+/g)).toHaveLength(2000);
});

test('a form with an unknown id is told what to do', async () => {
  const { discord } = await startBot();
  const command = discord.command('battle');
  await until(() => command.answer);
  command.answer.data.custom_id = 'game=battle&strict=true';

  expect((await replyTo(discord.submit(command))).content).toContain('Type its command again');
});

test.for(['battle', 'session', 'odds'])(
  "every value of every option of /%s comes back from its form's id",
  (game) => {
    const options = optionsOf(DISCORD_OPTIONS, game).filter(([, { kind }]) => kind !== 'text');
    const defaults = readOptions(DISCORD_OPTIONS, game, () => undefined);

    for (const [name, { choices = [true] }] of options) {
      for (const value of choices) {
        const request = { command: game, ...defaults, [name]: value };
        expect(requestIn(new Map(), FILE_FORM.read(formFor(request).id))).toEqual(request);
      }
    }
  },
);

test('a button of no known kind gets a private answer', async () => {
  const { discord, channel } = await startBot();
  const message = discord.addMessage(channel, {
    components: [{ type: 1, components: [{ label: 'Odd', custom_id: 'odd:1' }] }],
  });

  expect(await replyTo(discord.press(message, 'Odd'))).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining('/help'),
  });
});

test('a right-to-left name is isolated wherever it stands, so that the numbers around it keep their places', async () => {
  const { discord, channel } = await startBot();
  const roster = projectFile('test/cases/faults/right-to-left.txt');
  await startBattle(discord, { file: roster });
  await reactToTheEnd(discord);
  await replyTo(discord.command('odds', { file: roster }));

  for (const { content } of channel.messages) {
    expect(content).toContain('\u2068דנה\u2069');
    expect(content.replace(/\u2068(דנה|יואב)\u2069/g, '')).not.toMatch(/[\p{Script=Hebrew}\u2068\u2069]/u);
  }
});

test('after an early Finish of 30 wizards the upset is there, however slow, and no pairing was solved twice', async () => {
  const solved = [];
  const jobs = {
    winChances: (replay) => (solved.push(replay), winChances(replay)),
    biggestUpset: async (tournament, known) => {
      solved.push([...known.keys()]);
      await new Promise((resolve) => setTimeout(resolve, WAIT_FOR_EXTRAS_MS + 200));
      return biggestUpset(tournament, known);
    },
  };
  const { discord, channel } = await startBot({ jobs });

  discord.press(await startBattle(discord, { file: file(rosterText(30)) }), 'Finish');

  expect((await postNumber(channel, 2)).content).toMatch(/\nBiggest (upset|comeback): Wizard/);
  expect(solved).toEqual([expect.anything(), expect.anything(), [0, 1]]);
});
