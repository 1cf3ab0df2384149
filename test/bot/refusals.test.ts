// Whatever Discord or a service refuses, someone is told why and what to do, and the game can be ended.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PermissionFlagsBits } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { inviteLink } from '../../bot/invite.js';
import {
  buttonsOf,
  isPost,
  labelOf,
  labelsIn,
  linkIn,
  noticesIn,
  postNumber,
  postsIn,
  reactToTheEnd,
  readyRound,
  replyTo,
  SERVER_ERROR,
} from '../discord/audience.js';
import {
  APPLICATION_ID,
  INVITED_PERMISSIONS,
  PRIVATE_THREAD,
  STAGE,
  TOKEN,
  VOICE,
} from '../discord/world.js';
import { localFunctions, writesTo } from '../support/functions.js';
import { CLI, startProcess, until } from '../support/processes.js';
import { startBattle, startBot, startDiscord } from './harness.js';
import { ALL_ROUNDS, ROSTER, SEED } from './small-game.js';

const noPlaybacks = ({ store }) => expect.poll(() => store.list('playbacks/')).toEqual([]);
const noticeIn = (channel, number = 1) => until(() => noticesIn(channel)[number - 1]);

test('a bot that is timed out says so through the command, and /resume later brings round 1 once', async () => {
  const { discord, channel } = await startBot();
  discord.timedOut = true;
  discord.command('battle', { file: ROSTER, seed: SEED });
  expect((await noticeIn(channel)).content).toMatch(/timed out[^]*\/resume/);
  expect((await replyTo(discord.command('resume'))).content).toContain('timed out');

  discord.timedOut = false;
  await replyTo(discord.command('resume'));
  await reactToTheEnd(discord);

  expect(labelsIn(channel)).toEqual(ALL_ROUNDS);
});

test('a game whose first round was refused can be finished from the notice', async () => {
  const { discord, channel, functions } = await startBot();
  discord.timedOut = true;
  discord.command('battle', { file: ROSTER });

  const ending = await replyTo(discord.press(await noticeIn(channel), 'Finish'));

  expect([ending.isPrivate, ending.content]).toEqual([undefined, expect.stringMatching(/🏆[^]*\/results\//)]);
  await noPlaybacks(functions);
});

test('timed out in mid-game, Autoplay says why it stops and reads Autoplay again, and Skip battle gets an answer', async () => {
  const { discord, channel } = await startBot();
  const first = await startBattle(discord);
  discord.timedOut = true;

  discord.press(first, 'Autoplay');

  expect((await noticeIn(channel)).content).toContain('timed out');
  await until(
    () =>
      discord.requests.filter(({ path, body }) => path.endsWith('original') && body.components?.[0])
        .length === 2,
  );
  expect(buttonsOf(first)[0]).toBe('Autoplay');
  expect(await replyTo(discord.press(first, 'Skip battle'))).toMatchObject({
    isPrivate: true,
    content: expect.stringContaining('timed out'),
  });
});

test('in a private thread that the bot is not in, it asks to be mentioned, and starts nothing', async () => {
  const { discord, functions } = await startBot();
  const channel = discord.addChannel({ type: PRIVATE_THREAD });

  const reply = await replyTo(discord.command('battle', { file: ROSTER }, { channel }));
  expect([reply.content, writesTo(functions)]).toEqual([
    expect.stringContaining('mention me in this thread'),
    [],
  ]);

  channel.hasBot = true;
  expect((await startBattle(discord, {}, { channel })).content).toContain('Round 1');
});

test.for([
  ['battle', { file: ROSTER }],
  ['tournament', {}],
])(
  'where its commands were installed without the bot, /%s gives the invite link',
  async ([name, options]) => {
    const { discord } = await startBot();
    const channel = Object.assign(discord.addChannel(), { hasBot: false });

    const { replies } = discord.command(name, options, { channel });

    const { content } = await until(() => replies.find((reply) => reply.content.includes('no access')));
    expect([content.includes(inviteLink(APPLICATION_ID)), content.includes('thread')]).toEqual([true, false]);
  },
);

test.for([VOICE, STAGE])('the chat of a channel of type %i needs Connect', async (type) => {
  const { discord } = await startBot();
  const channel = discord.addChannel({
    type,
    permissions: INVITED_PERMISSIONS & ~PermissionFlagsBits.Connect,
  });

  expect((await replyTo(discord.command('battle', { file: ROSTER }, { channel }))).content).toContain(
    'without **Connect**',
  );
});

test('when a thread cannot be made, the channel is played in only if the bot may post there', async () => {
  const { discord, channel, functions } = await startBot();
  discord.intercept(
    ({ path }) => path.endsWith('/threads'),
    () => ({ status: 400, json: { code: 160006, message: 'Too many' } }),
    2,
  );
  channel.permissions &= ~PermissionFlagsBits.SendMessages;

  const command = discord.command('battle', { file: ROSTER, thread: true });
  await replyTo(command, 1);
  expect(command.replies[0].content).toMatch(/^I could not start a thread.*Send Messages/);
  await noPlaybacks(functions);

  channel.permissions = INVITED_PERMISSIONS;
  expect((await startBattle(discord, { thread: true })).content).toContain('Round 1');
});

test.for([
  { part: 'files', refuses: { files: true }, says: /🏆[^]*https:[^]*refused the files/ },
  { part: 'link', refuses: { link: /https:/ }, says: /🏆[^]*`[0-9a-f]{32}`[^]*refused the link/ },
  {
    part: 'words',
    refuses: { words: /Ann/ },
    says: /game is over[^]*https:[^]*refused this message's words/,
  },
  {
    part: 'name that looks like a link',
    refuses: { link: /Ann|https:/ },
    says: /game is over[^]*`[0-9a-f]{32}`/,
  },
  {
    part: 'files, link and words',
    refuses: { files: true, link: /https:/, words: /Ann/ },
    says: /the files[^]*the link[^]*words/,
  },
])(
  'messages are refused for their $part: the rest is sent, says what was left out, and the game ends',
  async ({ refuses, says }) => {
    const { discord, channel, functions } = await startBot();
    discord.refuses = refuses;

    discord.command('battle', { file: ROSTER, seed: SEED, autoplay: true });
    const last = await postNumber(channel, ALL_ROUNDS.length);

    expect([labelsIn(channel).slice(0, -1), last.content]).toEqual([
      ALL_ROUNDS.slice(0, -1),
      expect.stringMatching(says),
    ]);
    await noPlaybacks(functions);
  },
);

test('a round whose first copy was deleted before its answer came is posted under a new nonce', async () => {
  const { discord, channel } = await startBot();
  const first = await startBattle(discord);
  discord.intercept(isPost, (proceed) => (proceed(), (channel.messages.at(-1).deleted = true), SERVER_ERROR));

  discord.react(first);

  expect(labelOf(await readyRound(channel, 3))).toBe('1.2');
});

test.for(['ViewChannel', 'SendMessages', 'AttachFiles', 'AddReactions', 'ReadMessageHistory'])(
  'Finish ends the game without the permission %s',
  async (permission) => {
    const { discord, channel, functions } = await startBot();
    const first = await startBattle(discord);
    channel.permissions &= ~PermissionFlagsBits[permission];

    discord.press(first, 'Finish');

    await noPlaybacks(functions);
    expect(channel.messages.at(-1).content).toMatch(/🏆[^]*\/results\//);
  },
);

test('Finish ends a game whose record is corrupt, with one message', async () => {
  const { discord, channel, functions, bot } = await startBot();
  const first = await startBattle(discord);
  await bot.stop();
  const [id] = readdirSync(join(functions.folder, 'results'));
  writeFileSync(join(functions.folder, 'results', id, 'record.json'), '{"format":1,');
  await startBot({ discord, functions });

  discord.press(first, 'Finish');

  await noPlaybacks(functions);
  expect(channel.messages.slice(2).map(({ content }) => content)).toEqual([
    expect.stringMatching(/game is over[^]*cannot show how it ended[^]*\/results\//),
  ]);
});

test.for(['functions', 'store'])('Finish ends a game while the %s stay down', async (down) => {
  const { discord, channel, functions, transports } = await startBot({ timing: { tellAfterMs: 50 } });
  const first = await startBattle(discord);
  if (down === 'store') functions.store.failing = () => 'before';
  else transports.results = () => new Response(null, { status: 500 });
  discord.react(first);
  const second = await readyRound(channel, 2);

  discord.press(second, 'Finish');

  expect((await postNumber(channel, 3)).content).toMatch(/game is over[^]*cannot reach[^]*\/results\//);
  expect((await replyTo(discord.command('resume'))).content).toContain('No game');
});

test('a lasting 500 from the functions is told once, is given up, and /resume goes on from there', async () => {
  const { discord, channel, bot, functions } = await startBot();
  const first = await startBattle(discord);
  await bot.stop();
  const { transports, logs } = await startBot({
    discord,
    functions,
    timing: { tellAfterMs: 50, giveUpAfterMs: 1500 },
  });
  const { results } = transports;
  transports.results = () => new Response(null, { status: 500 });

  discord.react(first);
  await noticeIn(channel, 2);
  expect(noticesIn(channel).map(({ content }) => content)).toEqual([
    expect.stringMatching(/is waiting.*cannot reach/),
    expect.stringMatching(/has stopped[^]*\/resume/),
  ]);
  expect(logs.at(-1).msg).toBe('The playback cannot go on.');

  transports.results = results;
  await replyTo(discord.command('resume'));
  expect(labelsIn(channel)).toEqual(['1.1', '1.2']);
});

test('a game under way ends on the link that the operator has set since', async () => {
  const { discord, bot, functions } = await startBot();
  await startBattle(discord);
  await bot.stop();
  const moved = localFunctions({ folder: functions.folder, publicUrl: 'https://tunnel.example' });
  const { transports } = await startBot({ discord, functions: moved });
  const { results } = transports;
  transports.results = (request) =>
    request.url.startsWith('https://tunnel.example/')
      ? results(request)
      : new Response(null, { status: 403 });

  expect(linkIn(await reactToTheEnd(discord))).toMatch(/^https:\/\/tunnel\.example\/results\//);
});

test('a command that another bot has already acknowledged starts nothing here', async () => {
  const { discord, channel, functions, logs } = await startBot();
  discord.intercept(
    ({ path }) => path.endsWith('/callback'),
    (proceed) => (proceed(), proceed()),
  );

  discord.command('battle', { file: ROSTER });
  await until(() => logs.some(({ msg }) => msg.includes('Another bot')));

  expect([postsIn(channel), discord.downloads, writesTo(functions)]).toEqual([[], [], []]);
});

test.runIf(existsSync('/dev/full'))(
  "when its log's disk is full, the bot says so once, and plays on",
  async () => {
    const discord = await startDiscord();
    const env = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl, SPELLBRAWL_PORT: '0' };
    const bot = startProcess('sh', ['-c', 'exec "$0" "$1" bot > /dev/full', process.execPath, CLI], { env });
    onTestFinished(() => bot.kill());
    await bot.says(/log cannot be written/);

    await startBattle(discord);
    await reactToTheEnd(discord);

    expect(bot.output.stderr).toMatch(/^The log cannot be written \(ENOSPC.*plays on.*\n$/);
  },
);
